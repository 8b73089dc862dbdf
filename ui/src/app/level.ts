import type { Level } from '../api/generated';
import type { Tone } from '../components/types';

export const LEVEL_TONES: Record<Level, Tone> = {
  idle: 'good',
  working: 'live',
  attention: 'warn',
  stopped: 'neutral',
};
