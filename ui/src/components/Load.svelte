<!-- @component The loading and error states of a read, around what it shows once it has data. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import type { Live } from '../api/live.svelte';
  import Button from './Button.svelte';
  import Notice from './Notice.svelte';

  let { from, children }: { from: Live<T>; children: Snippet<[T]> } = $props();
</script>

{#if from.error}
  <Notice tone="bad">
    <div class="failure">
      <p><strong>Could not load this.</strong> {from.error}</p>
      <Button onclick={from.reload}>Try again</Button>
    </div>
  </Notice>
{:else if from.data === undefined}
  <div class="loading" role="status" aria-busy="true"><span class="unseen">Loading</span></div>
{:else}
  {@render children(from.data)}
{/if}

<style>
  .failure {
    display: flex;
    justify-content: space-between;
    gap: 12px;
    margin-bottom: -5px;

    :global(button) {
      margin-top: -5px;
    }
  }

  /* Most reads end before this appears, so nothing flashes. */
  .loading {
    height: 64px;
    border-radius: var(--radius);
    background: var(--hover);
    opacity: 0;
    animation: breathe 0.9s 0.2s infinite alternate;
  }

  @keyframes breathe {
    to {
      opacity: 1;
    }
  }
</style>
