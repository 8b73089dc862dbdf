<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';
  import type { Action, Icon } from './types';

  interface Props {
    icon: Icon;
    title: string;
    action?: Action;
    /** The same thing from a terminal. */
    command?: string;
    children: Snippet;
  }

  let { icon: Glyph, title, action, command, children }: Props = $props();
</script>

<div class="empty">
  <span class="jack"><Glyph /></span>
  <strong>{title}</strong>
  <p class="muted">{@render children()}</p>
  {#if action}<Button icon={action.icon} onclick={action.run}>{action.label}</Button>{/if}
  {#if command}<code class="muted">{command}</code>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    align-items: center;
    padding: 36px 24px;
    text-align: center;
  }

  .jack {
    display: grid;
    place-content: center;
    width: 36px;
    height: 36px;
    margin-bottom: 16px;
    border: 1px solid var(--line-strong);
    border-radius: 50%;
    box-shadow: 0 0 0 5px var(--hover);
    color: var(--muted);
  }

  p {
    max-width: 400px;
    margin: 4px 0 14px;
  }

  code {
    margin-top: 14px;
  }
</style>
