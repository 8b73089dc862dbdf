import { Plus } from '@lucide/svelte';
import { dialog } from '../../app/dialogs.svelte';
import type { Action } from '../../components/types';
import ScheduleDialog from './ScheduleDialog.svelte';

export const addSchedule: Action = {
  label: 'Add schedule',
  icon: Plus,
  run: () => dialog.open(ScheduleDialog, {}),
};
