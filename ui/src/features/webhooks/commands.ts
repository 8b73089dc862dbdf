import { Plus } from '@lucide/svelte';
import { dialog } from '../../app/dialogs.svelte';
import type { Action } from '../../components/types';
import WebhookDialog from './WebhookDialog.svelte';

export const addWebhook: Action = {
  label: 'Add webhook',
  icon: Plus,
  run: () => dialog.open(WebhookDialog, {}),
};
