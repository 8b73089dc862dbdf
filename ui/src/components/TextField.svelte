<script lang="ts" generics="Value extends string | number | null | undefined">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import Field from './Field.svelte';

  interface Props extends HTMLInputAttributes {
    label: string;
    hint?: string;
    value: Value;
    suggestions?: string[];
  }

  let { label, hint, value = $bindable(), suggestions, ...rest }: Props = $props();
  const list = $props.id();
</script>

<Field {label} {hint}>
  {#snippet children(control)}
    <input
      {...control}
      list={suggestions && list}
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      {...rest}
      bind:value
    />
    {#if suggestions}
      <datalist id={list}>
        {#each suggestions as suggestion (suggestion)}<option value={suggestion}></option>{/each}
      </datalist>
    {/if}
  {/snippet}
</Field>
