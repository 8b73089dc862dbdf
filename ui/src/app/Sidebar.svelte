<script lang="ts">
  import { CircleUser, Search } from '@lucide/svelte';
  import type { Status } from '../api/generated';
  import Badge from '../components/Badge.svelte';
  import Lamp from '../components/Lamp.svelte';
  import Logo from '../components/Logo.svelte';
  import Menu from '../components/Menu.svelte';
  import { number } from '../text/format';
  import { serverCommands } from './commands';
  import { MODIFIER } from './keys';
  import { LEVEL_TONES } from './level';
  import { go, route } from './route.svelte';
  import { SCREEN_NAMES, SCREENS } from './screens';

  let { status, openPalette }: { status: Status; openPalette: () => void } = $props();
  const [word, ...counts] = $derived(status.headline.split(' · '));
  const unfinished = $derived(status.pending + status.claimed + status.held);
</script>

<nav aria-label="Screens">
  <div class="brand inline"><Logo size={22} /> Switchboard</div>
  <button class="item search" onclick={openPalette}>
    <Search /><span class="grow">Commands</span><kbd>{MODIFIER} K</kbd>
  </button>
  <div class="screens grow">
    {#each SCREEN_NAMES as name (name)}
      {const { icon: Glyph, group } = SCREENS[name]}
      {#if group}<p class="muted small">{group}</p>{/if}
      <button class="item" aria-current={route.screen === name && 'page'} onclick={() => go(name)}>
        <Glyph /><span class="grow">{name}</span>
        {#if name === 'Overview' && status.attention}
          <Badge tone="warn">{status.attention}<span class="unseen">&nbsp;need you</span></Badge>
        {:else if name === 'Todos' && unfinished}
          <span class="count figure small">
            {number(unfinished)}<span class="unseen">&nbsp;open</span>
          </span>
        {/if}
      </button>
    {/each}
  </div>
  <p class="status small">
    <Lamp tone={LEVEL_TONES[status.level]} /><span>
      <strong>{word}</strong><br /><span class="muted">
        {counts.join(' · ') || new URL(status.url).host}
      </span>
    </span>
  </p>
  <div class="owner inline muted">
    <CircleUser />
    <span class="grow clipped" title="Signed in as {status.owner.email ?? status.owner.name}">
      {status.owner.name}
    </span>
    <Menu label="More" actions={serverCommands(status)} />
  </div>
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    padding: 8px 10px;
    user-select: none;
  }

  .brand {
    flex: none;
    height: 50px;
    padding-left: 5px;
    font-size: 14px;
    font-weight: 620;
    letter-spacing: -0.015em;
  }

  .screens {
    overflow-y: auto;
    margin: 8px 0;

    p {
      margin: 12px 8px 3px;
    }
  }

  .item {
    position: relative;
    display: flex;
    flex: none;
    align-items: center;
    gap: 9px;
    width: 100%;
    height: var(--control);
    padding: 0 5px 0 8px;
    border-radius: var(--radius-small);
    outline-offset: -2px;
    color: var(--muted);
    font-weight: 500;

    &:hover {
      color: var(--ink);
    }

    &[aria-current='page'] {
      background: light-dark(#e6e3dd, #232527);
      color: var(--ink);

      > :global(svg) {
        color: var(--live);
      }
    }
  }

  .search {
    border: 1px solid var(--line);
    background: var(--canvas);
    font-weight: 400;
  }

  .count {
    padding-right: 6px;
  }

  .status {
    display: flex;
    align-items: flex-start;
    gap: 10px;
    padding: 10px 0 4px 9px;
    border-top: 1px solid var(--line);
    line-height: 16px;
  }

  .status > :global(:first-child) {
    margin-top: 4px;
  }

  .owner {
    gap: 9px;
    padding-left: 8px;
  }
</style>
