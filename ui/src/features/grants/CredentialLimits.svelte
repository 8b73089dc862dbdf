<script lang="ts">
  import type { Lifetime } from '../../api/generated';
  import Field from '../../components/Field.svelte';
  import TextField from '../../components/TextField.svelte';
  import LifetimeSelect from './LifetimeSelect.svelte';

  interface Props {
    expires: Lifetime | undefined;
    rate: number | undefined;
    unset?: string;
  }

  let { expires = $bindable(), rate = $bindable(), unset }: Props = $props();
</script>

<div class="columns">
  <Field label="Expires after">
    {#snippet children(control)}
      <LifetimeSelect {...control} forever="Never" {unset} bind:value={expires} />
    {/snippet}
  </Field>
  <TextField
    label="Requests a second"
    type="number"
    min="0"
    placeholder="1,000 (0 is no limit)"
    bind:value={rate}
  />
</div>
