<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../../api/client';
  import type { Scope, Sender } from '../../api/generated';
  import { dialog } from '../../app/dialogs.svelte';
  import Checks from '../../components/Checks.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import TextField from '../../components/TextField.svelte';
  import { USUAL_LIFETIME } from '../grants/credential';
  import CredentialLimits from '../grants/CredentialLimits.svelte';
  import QueueField from '../queues/QueueField.svelte';
  import SenderReveal from './SenderReveal.svelte';

  const MEANINGS: Record<Scope, string> = {
    dispatch: 'Send work',
    'runs:own': 'Read and stop its own runs',
    'runs:read': 'Read any run',
    'runs:write': 'Stop any run',
  };

  let { renewing }: { renewing?: Sender } = $props();
  const old = untrack(() => renewing);
  let subject = $state(old?.subject ?? '');
  let channel = $state(old?.channel ?? '');
  let scopes: Scope[] = $state(old?.scopes ?? ['dispatch', 'runs:own']);
  let expires = $state(USUAL_LIFETIME);
  let rate = $state(old?.rate ?? undefined);

  async function submit() {
    if (!scopes.length) throw new Error('Pick at least one scope.');
    const added = await call('sender.add', {
      subject,
      channel: channel.trim() || undefined,
      scopes,
      expires,
      rate,
    });
    dialog.open(SenderReveal, { added });
  }
</script>

<FormDialog
  title={old ? `A new token for ${old.subject}` : 'Add a sender'}
  about={old
    ? 'The old one works until it expires or you revoke it.'
    : 'A token with which a script can send work.'}
  verb="Add"
  {submit}
>
  <div class="columns">
    <TextField
      label="Subject"
      hint="Who is sending."
      placeholder="ci"
      required
      bind:value={subject}
    />
    <QueueField
      label="Pinned channel"
      hint="The only queue that it can reach."
      placeholder="Any"
      bind:value={channel}
    />
  </div>
  <Checks legend="Scopes" options={MEANINGS} bind:chosen={scopes} />
  <CredentialLimits bind:expires bind:rate />
</FormDialog>
