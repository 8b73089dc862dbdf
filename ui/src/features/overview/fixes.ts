// The way out of each thing that needs the owner. The last action is the fix.
import { call } from '../../api/client';
import type { Cause } from '../../api/generated';
import { dialog } from '../../app/dialogs.svelte';
import { go, showTodos } from '../../app/route.svelte';
import { report } from '../../app/toasts.svelte';
import type { Action } from '../../components/types';
import { number } from '../../text/format';
import ConnectDialog from '../agents/ConnectDialog.svelte';
import LauncherDialog from '../agents/LauncherDialog.svelte';
import VendDialog from '../agents/VendDialog.svelte';
import { USUAL_LIFETIME } from '../grants/credential';
import SenderDialog from '../senders/SenderDialog.svelte';
import LanDialog from '../settings/LanDialog.svelte';
import { todoActions } from '../todos/commands';

const action = (label: string, run: () => unknown): Action => ({ label, run });
const attempt = (label: string, work: () => Promise<unknown>) =>
  action(label, () => report(work()));

/** A queue's retry also takes the failures that were dismissed, so that is asked first. */
async function retryFailures(queue: string, recent: number) {
  const failed = (await call('queue.list', {})).find(({ name }) => name === queue)?.failed ?? 0;
  const submit = async () => todoActions({ queue }, failed).retry.run();
  if (failed <= recent) return submit();
  dialog.confirm({
    title: `Retry all ${number(failed)} failed todos in ${queue}?`,
    about: `That includes ${number(failed - recent)} from earlier. To pick among them, choose Review instead.`,
    verb: 'Retry all',
    danger: false,
    submit,
  });
}

export function fixes(cause: Cause): Action[] {
  switch (cause.kind) {
    case 'failed':
      return [
        attempt('Dismiss', () => call('attention.dismiss', { queue: cause.queue })),
        action('Review', () => showTodos({ queue: cause.queue, status: 'failed' })),
        attempt('Retry', () => retryFailures(cause.queue, cause.count)),
      ];
    case 'held':
      return [
        action('Review', () => showTodos({ queue: cause.queue, status: 'held' })),
        action(
          `Approve ${number(cause.count)}`,
          todoActions({ queue: cause.queue }, cause.count).approve.run,
        ),
      ];
    case 'stalled':
    case 'unserved':
      return [
        action('Vend endpoint', () => dialog.open(VendDialog, { queue: cause.queue })),
        action('Add launcher', () => dialog.open(LauncherDialog, { queue: cause.queue })),
      ];
    case 'launcher_paused':
      return [
        action('Review', () => go('Agents')),
        ...(cause.capped
          ? []
          : [attempt('Resume', () => call('launcher.resume', { agent: cause.agent }))]),
      ];
    case 'endpoint_expiring':
      return [
        attempt('Replace', async () => {
          const client = (await call('client.list', {})).find(({ slug }) => slug === cause.slug);
          const all = await call('endpoint.list', {});
          const replacing = all.find(({ slug }) => slug === cause.slug);
          if (client) return dialog.open(ConnectDialog, { client, replacing });
          // Its own lifetime may be so short that it would need the owner again at once.
          dialog.open(VendDialog, { replacing, expires: USUAL_LIFETIME });
        }),
      ];
    case 'sender_expiring':
      return [
        attempt('New token', async () => {
          const all = await call('sender.list', {});
          dialog.open(SenderDialog, {
            renewing: all.find(({ prefix }) => prefix === cause.prefix),
          });
        }),
      ];
    case 'storage':
      return [action('Run the doctor', () => go('Doctor'))];
    case 'webhooks_down':
      return [action('See why', () => go('Webhooks'))];
    case 'lan_down':
      return [action('Change address', () => dialog.open(LanDialog, {}))];
  }
}
