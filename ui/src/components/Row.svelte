<!-- @component One thing in a card: its name and state, a line about it, and what can be done. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Sentence from './Sentence.svelte';
  import type { Icon, Tone } from './types';

  interface Props {
    title: string;
    icon?: Icon;
    tone?: Tone;
    about?: string | null;
    badges?: Snippet;
    /** Short facts, each in an element of its own. */
    facts?: Snippet;
    actions?: Snippet;
    children?: Snippet;
  }

  let {
    title,
    icon: Glyph,
    tone = 'neutral',
    about,
    badges,
    facts,
    actions,
    children,
  }: Props = $props();
</script>

<div class="row" role="group" aria-label={title}>
  {#if Glyph}<span class="glyph toned" data-tone={tone}><Glyph /></span>{/if}
  <div class="body grow">
    <div class="inline"><strong>{title}</strong>{@render badges?.()}</div>
    {#if about}<p class="muted"><Sentence text={about} /></p>{/if}
    {@render children?.()}
    {#if facts}<div class="facts muted small">{@render facts()}</div>{/if}
  </div>
  {#if actions}<div class="actions inline">{@render actions()}</div>{/if}
</div>

<style>
  .row {
    display: flex;
    gap: 12px;
    padding: 11px 12px 11px 16px;

    &:not(:first-child) {
      border-top: 1px solid var(--line);
    }
  }

  .glyph {
    display: grid;
    flex: none;
    place-content: center;
    width: var(--control);
    height: var(--control);
    border-radius: 50%;
    background: var(--wash);
  }

  .body {
    display: flex;
    flex-direction: column;
    justify-content: center;
    gap: 2px;
  }

  .facts {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 14px;
    margin-top: 2px;
  }

  .actions {
    flex: none;
    align-self: center;
    gap: 6px;
  }
</style>
