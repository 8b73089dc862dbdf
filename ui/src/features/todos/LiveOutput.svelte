<script lang="ts">
  import { live } from '../../api/live.svelte';

  let { id }: { id: string } = $props();
  const printed = live('runs.output', () => ({ id }));
</script>

{#if printed.data?.output}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
  <div role="log" aria-label="Live output" aria-live="off" tabindex="0">
    <pre>{printed.data.output}</pre>
  </div>
{/if}

<style>
  /* A reversed column stays scrolled to its end as it grows. */
  div {
    display: flex;
    flex-direction: column-reverse;
    overflow-y: auto;
    max-height: 180px;
    margin-top: 8px;
    padding: 8px 10px;
    border-radius: var(--radius-small);
    background: var(--sunken);
  }
</style>
