<script lang="ts">
  import { ChevronRight } from '@lucide/svelte';
  import type { Snippet } from 'svelte';

  let {
    summary,
    open = $bindable(false),
    children,
  }: { summary: string; open?: boolean; children: Snippet } = $props();
</script>

<details bind:open>
  <summary class="inline muted"><ChevronRight />{summary}</summary>
  {#if open}<div class="stack">{@render children()}</div>{/if}
</details>

<style>
  summary {
    gap: 4px;
    width: fit-content;
    border-radius: 4px;
    font-weight: 500;

    &::-webkit-details-marker {
      display: none;
    }
  }

  [open] > summary :global(svg) {
    rotate: 90deg;
  }

  div {
    margin-top: 10px;
  }
</style>
