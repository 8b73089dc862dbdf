<script lang="ts">
  import { call } from '../../api/client';
  import type { Selection } from '../../api/generated';
  import { toasts } from '../../app/toasts.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import Toggle from '../../components/Toggle.svelte';
  import { count } from '../../text/format';

  let { selection, amount, after }: { selection: Selection; amount: number; after?: () => void } =
    $props();
  let hard = $state(false);

  async function submit() {
    const stopped = await call('runs.stop_many', { selection, mode: hard ? 'hard' : 'soft' });
    toasts.say(`Stopped ${count(stopped.count, 'todo')}.`);
    after?.();
  }
</script>

<FormDialog
  danger
  width={440}
  title="Stop {count(amount, 'todo')}?"
  about="Waiting work ends now. An agent that is already working is asked to wrap up, and its reply is kept."
  verb="Stop"
  {submit}
>
  <Toggle labelled label="Cut working agents off at once" bind:checked={hard} />
</FormDialog>
