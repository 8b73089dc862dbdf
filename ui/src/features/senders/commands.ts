import { Plus } from '@lucide/svelte';
import { dialog } from '../../app/dialogs.svelte';
import type { Action } from '../../components/types';
import SenderDialog from './SenderDialog.svelte';

export const addSender: Action = {
  label: 'Add sender',
  icon: Plus,
  run: () => dialog.open(SenderDialog, {}),
};
