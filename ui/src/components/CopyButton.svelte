<script lang="ts">
  import { Check, Copy } from '@lucide/svelte';
  import { shell } from '../api/client';
  import { report } from '../app/toasts.svelte';
  import Button from './Button.svelte';

  const CONFIRMED_MS = 1500;

  let { text, what }: { text: string; what: string } = $props();
  let copied = $state(false);

  async function copy() {
    await shell.copy(text);
    copied = true;
    setTimeout(() => (copied = false), CONFIRMED_MS);
  }
</script>

<Button
  kind="quiet"
  icon={copied ? Check : Copy}
  label="Copy {what}"
  onclick={() => report(copy())}
/>
<span class="unseen" aria-live="polite">{copied ? 'Copied' : ''}</span>
