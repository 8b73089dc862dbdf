<script lang="ts">
  import type { Tone } from './types';

  let { tone }: { tone: Tone } = $props();
</script>

<span data-tone={tone}></span>

<style>
  span {
    flex: none;
    width: 7px;
    height: 7px;
    margin: 3px;
    border-radius: 50%;
    background: var(--tone);
    box-shadow: 0 0 0 3px var(--wash);
  }
</style>
