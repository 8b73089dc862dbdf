import { call } from '../../api/client';
import { dialog } from '../../app/dialogs.svelte';
import type { Action } from '../../components/types';

export const resetOwner: Action = {
  label: 'Reset owner…',
  run: () =>
    dialog.confirm({
      title: 'Reset the owner?',
      about:
        'This unlinks the identity and revokes every endpoint, launcher, sender and webhook. The todos stay, and belong to this computer’s account again.',
      verb: 'Reset and revoke',
      submit: () => call('session.reset', {}),
    }),
};
