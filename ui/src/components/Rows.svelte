<!-- @component A card of rows, or of `empty` when there are none. Text stands for a quiet empty state. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props {
    items: T[];
    key?: (item: T) => string | number;
    row: Snippet<[T]>;
    empty?: Snippet | string;
  }

  const AT_A_TIME = 100;

  let { items, key, row, empty }: Props = $props();
  let shown = $state(AT_A_TIME);
</script>

<div class="card">
  {#each items.slice(0, shown) as item, index (key?.(item) ?? index)}
    {@render row(item)}
  {:else}
    {#if typeof empty === 'string'}<p class="muted">{empty}</p>{:else}{@render empty?.()}{/if}
  {/each}
  {#if items.length > shown}
    <div class="more">
      <Button kind="quiet" onclick={() => (shown += AT_A_TIME)}>
        Show more of the {items.length}
      </Button>
    </div>
  {/if}
</div>

<style>
  p {
    padding: 14px 16px;
  }

  .more {
    padding: 6px;
    border-top: 1px solid var(--line);
    text-align: center;
  }
</style>
