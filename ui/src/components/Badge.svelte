<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Tone } from './types';

  let { tone = 'neutral', children }: { tone?: Tone; children: Snippet } = $props();
</script>

<span data-tone={tone} class="figure">{@render children()}</span>

<style>
  span {
    flex: none;
    padding: 0 7px;
    border-radius: 10px;
    background: var(--wash);
    color: var(--tone);
    font-size: 11.5px;
    font-weight: 500;
    line-height: 20px;
  }
</style>
