import type { Endpoint, Lifetime, Sender } from '../../api/generated';
import { DAY } from '../../text/format';

export type Credential = Endpoint | Sender;

export const USUAL_LIFETIME: Lifetime = { seconds: 90 * DAY };

export const isActive = ({ state }: Credential) => state === 'active';
