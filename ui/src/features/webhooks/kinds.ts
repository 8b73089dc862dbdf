import type { WebhookKind } from '../../api/generated';

export const KINDS: Record<WebhookKind, string> = {
  github: 'GitHub',
  standard: 'Standard Webhooks',
};
