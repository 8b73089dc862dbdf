// What can be done to the server as a whole.
import { Pause, Play, Power, ShieldOff } from '@lucide/svelte';
import { call, shell } from '../api/client';
import type { Status } from '../api/generated';
import type { Action } from '../components/types';
import { count } from '../text/format';
import { dialog } from './dialogs.svelte';
import { report, toasts } from './toasts.svelte';

export const quit: Action = { label: 'Quit', icon: Power, run: () => report(shell.quit()) };

export const revokeEverything: Action = {
  label: 'Revoke everything…',
  icon: ShieldOff,
  run: () =>
    dialog.confirm({
      title: 'Revoke everything?',
      about:
        'Every endpoint, launcher, sender and webhook stops working at once, and running work is interrupted. Todos are kept. This cannot be undone.',
      verb: 'Revoke everything',
      async submit() {
        toasts.say(`Revoked ${count((await call('revoke_all', {})).count, 'credential')}.`);
      },
    }),
};

export function pauseOrResumeAll({ all_paused }: Status): Action {
  const [label, icon, operation, done] = all_paused
    ? (['Resume all', Play, 'queue.resume_all', 'Resumed'] as const)
    : (['Pause all', Pause, 'queue.pause_all', 'Paused'] as const);
  const run = () =>
    report(call(operation, {}), (changed) => `${done} ${count(changed.count, 'queue')}.`);
  return { label, icon, run };
}

export const serverCommands = (status: Status) => [
  pauseOrResumeAll(status),
  revokeEverything,
  quit,
];
