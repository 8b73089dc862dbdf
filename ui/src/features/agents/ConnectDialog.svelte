<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../../api/client';
  import type { Client, Endpoint } from '../../api/generated';
  import { dialog } from '../../app/dialogs.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import { words } from '../../text/format';
  import { USUAL_LIFETIME } from '../grants/credential';
  import ExpiryField from '../grants/ExpiryField.svelte';
  import QueuePicker from '../queues/QueuePicker.svelte';
  import Connected from './Connected.svelte';

  let { client, replacing }: { client: Client; replacing?: Endpoint } = $props();
  const old = untrack(() => replacing);
  let queues = $state(old?.queues.join(', ') ?? 'default');
  let sendTo = $state(old?.send_to.join(', ') ?? '');
  let expires = $state(USUAL_LIFETIME);

  async function submit() {
    const connected = await call('client.connect', {
      client: client.client,
      queues: words(queues),
      send_to: words(sendTo),
      expires,
    });
    dialog.open(Connected, { title: client.title, connected });
  }
</script>

<FormDialog
  title="Connect {client.title}"
  about="The entry “switchboard” is written to {client.path}. The rest of the file is kept, and so is a backup."
  verb="Connect"
  {submit}
>
  <div class="columns">
    <QueuePicker required bind:value={queues} />
    <QueuePicker label="May send work to" bind:value={sendTo} />
  </div>
  <ExpiryField bind:expires />
</FormDialog>
