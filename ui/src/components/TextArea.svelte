<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';
  import { submitOnModifiedEnter } from '../app/keys';
  import Field from './Field.svelte';

  interface Props extends HTMLTextareaAttributes {
    label: string;
    hint?: string;
    value: string;
  }

  let { label, hint, value = $bindable(), ...rest }: Props = $props();
</script>

<Field {label} {hint}>
  {#snippet children(control)}
    <textarea {...control} rows="3" onkeydown={submitOnModifiedEnter} {...rest} bind:value
    ></textarea>
  {/snippet}
</Field>
