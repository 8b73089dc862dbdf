import type { Health } from '../../api/generated';
import type { Tone } from '../../components/types';

export const HEALTH: Record<Health, { label: string; tone: Tone }> = {
  idle: { label: 'Idle', tone: 'neutral' },
  working: { label: 'Working', tone: 'live' },
  paused: { label: 'Paused', tone: 'neutral' },
  unserved: { label: 'Unserved', tone: 'warn' },
  stalled: { label: 'Stalled', tone: 'warn' },
};
