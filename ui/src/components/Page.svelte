<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';
  import type { Action } from './types';

  interface Props {
    title: string;
    about?: string;
    action?: Action;
    tools?: Snippet;
    /** The content fills the page and scrolls by itself. */
    flush?: boolean;
    children: Snippet;
  }

  let { title, about, action, tools, flush, children }: Props = $props();
</script>

<header class="inline">
  <h1>{title}</h1>
  <p class="grow muted clipped">{about}</p>
  {@render tools?.()}
  {#if action}
    <Button kind="primary" icon={action.icon} onclick={action.run}>{action.label}</Button>
  {/if}
</header>
{#if flush}
  {@render children()}
{:else}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
  <div class="scroll" tabindex="0"><div class="content">{@render children()}</div></div>
{/if}

<style>
  header {
    flex: none;
    height: 50px;
    padding: 0 14px 0 24px;
    border-bottom: 1px solid var(--line);
  }

  h1 {
    flex: none;
    margin-right: 4px;
    font-size: var(--text-large);
  }

  .scroll {
    position: relative;
    overflow-y: auto;
    outline-offset: -2px;
  }

  .content {
    display: flex;
    flex-direction: column;
    gap: 24px;
    max-width: 1120px;
    margin: 0 auto;
    padding: 20px 24px 28px;
  }
</style>
