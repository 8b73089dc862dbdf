<script lang="ts">
  import {
    Bot,
    CalendarClock,
    Layers,
    Plus,
    Rocket,
    SquareTerminal,
    User,
    Webhook,
  } from '@lucide/svelte';
  import { go } from '../../app/route.svelte';
  import type { Action, Icon } from '../../components/types';
  import type { Jack } from './board';

  const ICONS: Record<string, Icon> = {
    queue: Layers,
    launcher: Rocket,
    mcp: Bot,
    ui: User,
    schedule: CalendarClock,
    webhook: Webhook,
  };

  interface Props {
    title: 'Senders' | 'Queues' | 'Agents';
    jacks: Jack[];
    total: number;
    add: Action;
    open: (jack: Jack) => void;
  }

  let { title, jacks, total, add, open }: Props = $props();
</script>

<div>
  <div class="heading muted small">
    <h2>{title}</h2>
    {#if total > jacks.length}<button onclick={() => go(title)}>
        {total - jacks.length} more
      </button>{/if}
  </div>
  <div class="jacks">
    {#each jacks as jack (jack.id)}
      {const Glyph = $derived(ICONS[jack.kind] ?? SquareTerminal)}
      <button class="jack card inline" data-tone={jack.tone} onclick={() => open(jack)}>
        <Glyph class="toned" />
        <span class="words grow">
          <strong class="clipped">{jack.name}</strong>
          <span class="clipped toned figure">{jack.state}</span>
        </span>
      </button>
    {:else}
      <button class="jack vacant inline muted" onclick={add.run}><Plus />{add.label}</button>
    {/each}
  </div>
</div>

<style>
  .heading {
    display: flex;
    align-items: flex-start;
    justify-content: space-between;
    height: var(--heading);
    padding: 0 2px;
  }

  h2 {
    font-weight: 500;
  }

  .jacks {
    display: grid;
    grid-auto-rows: var(--row);
    align-content: center;
    align-items: center;
    height: calc(var(--rows) * var(--row));
  }

  .jack {
    gap: 10px;
    height: 44px;
    padding: 0 12px;
    border-radius: 8px;

    &:hover {
      border-color: var(--line-strong);
    }

    &:is([data-tone='live'], [data-tone='warn']) {
      border-color: color-mix(in srgb, var(--tone) 45%, var(--line));
    }
  }

  .vacant {
    border: 1px dashed var(--line-strong);
    background: var(--sunken);
  }

  .words {
    display: grid;
    line-height: 1.3;

    span {
      font-size: 11.5px;
    }
  }
</style>
