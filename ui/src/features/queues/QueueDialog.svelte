<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../../api/client';
  import type { Queue } from '../../api/generated';
  import DurationField from '../../components/DurationField.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import TextField from '../../components/TextField.svelte';

  let { queue }: { queue: Queue } = $props();
  const { name, lease_seconds, max_attempts, backoff_seconds, max_pending } = untrack(() => queue);
  const settings = $state({ name, lease_seconds, max_attempts, backoff_seconds, max_pending });
</script>

<FormDialog title="Settings of {name}" verb="Save" submit={() => call('queue.set', settings)}>
  <div class="columns">
    <DurationField
      label="Lease"
      hint="How long an agent may stay silent before the todo goes back."
      bind:seconds={settings.lease_seconds}
    />
    <TextField
      label="Attempts"
      hint="A todo fails after this many."
      type="number"
      min="1"
      required
      bind:value={settings.max_attempts}
    />
  </div>
  <div class="columns">
    <DurationField
      label="Backoff"
      hint="The wait after a first failure. It then doubles."
      bind:seconds={settings.backoff_seconds}
    />
    <TextField
      label="Most pending"
      hint="Senders are refused past this; 0 lifts the limit."
      type="number"
      min="0"
      required
      bind:value={settings.max_pending}
    />
  </div>
</FormDialog>
