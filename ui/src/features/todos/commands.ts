import { Ban, Check, Plus, RotateCcw } from '@lucide/svelte';
import { call } from '../../api/client';
import type { Changed, Selection, TodoAction } from '../../api/generated';
import { dialog } from '../../app/dialogs.svelte';
import { report } from '../../app/toasts.svelte';
import type { Action } from '../../components/types';
import { count } from '../../text/format';
import Composer from './Composer.svelte';
import StopDialog from './StopDialog.svelte';

export const newTodo: Action = {
  label: 'New todo',
  icon: Plus,
  run: () => dialog.open(Composer, {}),
};

const tally = (done: string) => (changed: Changed) => `${done} ${count(changed.count, 'todo')}.`;

/** What can be done to `amount` selected todos. `after` runs once it has been. */
export function todoActions(
  selection: Selection,
  amount: number,
  after?: () => void,
): Record<TodoAction, Action> {
  const apply = (operation: 'runs.approve_many' | 'runs.retry_many', done: string) => () =>
    report(call(operation, { selection }).finally(after), tally(done));
  return {
    approve: { label: 'Approve', icon: Check, run: apply('runs.approve_many', 'Approved') },
    retry: { label: 'Retry', icon: RotateCcw, run: apply('runs.retry_many', 'Queued') },
    stop: {
      label: 'Stop',
      icon: Ban,
      run: () => dialog.open(StopDialog, { selection, amount, after }),
    },
  };
}
