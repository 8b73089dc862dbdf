<script lang="ts">
  import { call } from '../../api/client';
  import type { Client } from '../../api/generated';
  import { dialog } from '../../app/dialogs.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import { words } from '../../text/format';
  import QueuePicker from '../queues/QueuePicker.svelte';
  import Connected from './Connected.svelte';

  let { client }: { client: Client } = $props();
  let queues = $state('default');

  async function submit() {
    const connected = await call('client.connect', {
      client: client.client,
      queues: words(queues),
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
  <QueuePicker required bind:value={queues} />
</FormDialog>
