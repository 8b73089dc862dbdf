<script lang="ts">
  import Button from '../../components/Button.svelte';
  import CopyButton from '../../components/CopyButton.svelte';
  import Lamp from '../../components/Lamp.svelte';
  import Problem from '../../components/Problem.svelte';
  import type { SigningIn } from './signing-in.svelte';

  let { signingIn }: { signingIn: SigningIn } = $props();
</script>

{#if signingIn.attempt}
  <div class="inline" role="status">
    <Lamp tone="live" />
    <p class="grow">Waiting for you in your browser…</p>
    <CopyButton text={signingIn.attempt.url} what="the sign-in address" />
    <Button onclick={signingIn.cancel}>Cancel sign-in</Button>
  </div>
{/if}
<Problem message={signingIn.task.error} />
