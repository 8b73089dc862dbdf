<script lang="ts">
  import { CircleAlert, CircleCheck, Info, TriangleAlert } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import type { Tone } from './types';

  const ICONS = {
    neutral: Info,
    live: Info,
    good: CircleCheck,
    warn: TriangleAlert,
    bad: CircleAlert,
  };

  let { tone = 'neutral', children }: { tone?: Tone; children: Snippet } = $props();
  const Glyph = $derived(ICONS[tone]);
</script>

<div class="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
  <span class="toned"><Glyph /></span>
  <div class="grow">{@render children()}</div>
</div>

<style>
  .notice {
    display: flex;
    gap: 9px;
    padding: 9px 12px;
    border-radius: var(--radius-small);
    background: var(--wash);
  }

  span {
    display: flex;
    flex: none;
    padding-top: 2px;
  }
</style>
