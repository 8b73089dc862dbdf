import { Plus } from '@lucide/svelte';
import { call } from '../../api/client';
import { dialog } from '../../app/dialogs.svelte';
import NameDialog from '../../components/NameDialog.svelte';
import type { Action } from '../../components/types';

export const addQueue: Action = {
  label: 'Add queue',
  icon: Plus,
  run: () =>
    dialog.open(NameDialog, {
      title: 'Add a queue',
      about: 'A queue is also made as soon as a message or a grant names it.',
      verb: 'Add',
      submit: (name) => call('queue.set', { name }),
    }),
};
