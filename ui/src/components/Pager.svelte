<!-- @component Steps through a list that is read by cursor. `trail` holds the cursors that led here. -->
<script lang="ts" generics="Cursor">
  import { ChevronLeft, ChevronRight } from '@lucide/svelte';
  import Button from './Button.svelte';

  let { trail = $bindable(), next }: { trail: Cursor[]; next: Cursor | null | undefined } =
    $props();

  function older() {
    if (next != null && next !== trail.at(-1)) trail = [...trail, next];
  }
</script>

{#if trail.length || next != null}
  <div class="inline">
    <Button icon={ChevronLeft} waiting={!trail.length} onclick={() => (trail = trail.slice(0, -1))}>
      Newer
    </Button>
    <span class="muted figure">Page {trail.length + 1}</span>
    <Button waiting={next == null} onclick={older}>Older <ChevronRight /></Button>
  </div>
{/if}

<style>
  div {
    justify-content: center;
    gap: 14px;
    padding: 12px;
  }
</style>
