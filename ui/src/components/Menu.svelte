<script lang="ts">
  import { Ellipsis } from '@lucide/svelte';
  import { DropdownMenu } from 'bits-ui';
  import Button from './Button.svelte';
  import type { Action } from './types';

  let { label, actions }: { label: string; actions: Action[] } = $props();
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}<Button {...props} kind="quiet" icon={Ellipsis} {label} />{/snippet}
  </DropdownMenu.Trigger>
  <DropdownMenu.Content
    class="menu card"
    align="end"
    sideOffset={4}
    collisionPadding={8}
    strategy="fixed"
    preventScroll={false}
    aria-label={label}
  >
    {#each actions as { label, icon: Glyph, run } (label)}
      <DropdownMenu.Item class="inline" onSelect={run}>
        {#if Glyph}<Glyph />{/if}{label}
      </DropdownMenu.Item>
    {/each}
  </DropdownMenu.Content>
</DropdownMenu.Root>

<style>
  :global(.menu.card) {
    z-index: var(--layer-dialog);
    min-width: 190px;
    padding: 4px;
    outline: none;
    box-shadow: var(--floating);

    :global([role='menuitem']) {
      height: var(--control);
      padding: 0 10px;
      border-radius: var(--radius-small);
      white-space: nowrap;
      cursor: pointer;
    }

    :global([data-highlighted]) {
      background: var(--hover);
    }
  }
</style>
