import { Bot, KeyRound, Rocket } from '@lucide/svelte';
import { call } from '../../api/client';
import { dialog } from '../../app/dialogs.svelte';
import NameDialog from '../../components/NameDialog.svelte';
import type { Action } from '../../components/types';
import LauncherDialog from './LauncherDialog.svelte';
import VendDialog from './VendDialog.svelte';

export const vendEndpoint: Action = {
  label: 'Vend endpoint',
  icon: KeyRound,
  run: () => dialog.open(VendDialog, {}),
};

export const addLauncher: Action = {
  label: 'Add launcher',
  icon: Rocket,
  run: () => dialog.open(LauncherDialog, {}),
};

export const registerAgent: Action = {
  label: 'Register agent',
  icon: Bot,
  run: () =>
    dialog.open(NameDialog, {
      title: 'Register an agent',
      about: 'An agent is only a name. It can do nothing until you vend it an endpoint.',
      verb: 'Register',
      submit: (name) => call('agent.add', { name }),
    }),
};
