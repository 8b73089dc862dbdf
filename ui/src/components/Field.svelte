<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    hint?: string;
    /** Gets the attributes that tie a control to the label and the hint. */
    children: Snippet<[{ id: string; 'aria-describedby'?: string }]>;
  }

  let { label, hint, children }: Props = $props();
  const id = $props.id();
</script>

<div>
  <label for={id}>{label}</label>
  {@render children({ id, 'aria-describedby': hint && `${id}-hint` })}
  {#if hint}<p id="{id}-hint" class="muted small">{hint}</p>{/if}
</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    gap: 5px;
  }

  label {
    font-weight: 500;
  }
</style>
