import {
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleSlash,
  CircleX,
} from '@lucide/svelte';
import type { TodoStatus } from '../../api/generated';
import type { Icon, Tone } from '../../components/types';

export const STATUSES: Record<TodoStatus, { label: string; tone: Tone; icon: Icon }> = {
  held: { label: 'Held', tone: 'warn', icon: CirclePause },
  pending: { label: 'Pending', tone: 'neutral', icon: CircleDashed },
  claimed: { label: 'Claimed', tone: 'live', icon: CircleDot },
  completed: { label: 'Completed', tone: 'good', icon: CircleCheck },
  failed: { label: 'Failed', tone: 'bad', icon: CircleX },
  stopped_soft: { label: 'Stopped (soft)', tone: 'neutral', icon: CircleSlash },
  stopped_hard: { label: 'Stopped (hard)', tone: 'neutral', icon: CircleSlash },
};
