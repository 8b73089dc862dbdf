<!-- @component A card of rows, or of `empty` when there are none. Text stands for a quiet empty state. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';

  interface Props {
    items: T[];
    key?: (item: T) => string | number;
    row: Snippet<[T]>;
    empty?: Snippet | string;
  }

  let { items, key, row, empty }: Props = $props();
</script>

<div class="card">
  {#each items as item, index (key?.(item) ?? index)}
    {@render row(item)}
  {:else}
    {#if typeof empty === 'string'}<p class="muted">{empty}</p>{:else}{@render empty?.()}{/if}
  {/each}
</div>

<style>
  p {
    padding: 14px 16px;
  }
</style>
