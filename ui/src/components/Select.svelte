<script lang="ts" generics="Value">
  import { ChevronDown } from '@lucide/svelte';
  import type { HTMLSelectAttributes } from 'svelte/elements';

  interface Props extends HTMLSelectAttributes {
    value: Value;
    options: (readonly [value: Value, label: string])[];
  }

  let { value = $bindable(), options, ...rest }: Props = $props();
</script>

<span>
  <select {...rest} bind:value>
    {#each options as [option, label] (option)}<option value={option}>{label}</option>{/each}
  </select>
  <ChevronDown />
</span>

<style>
  span {
    position: relative;
    display: block;

    & :global(svg) {
      position: absolute;
      top: 8px;
      right: 8px;
      color: var(--muted);
      pointer-events: none;
    }
  }

  select {
    padding-right: 28px;
    text-overflow: ellipsis;
  }
</style>
