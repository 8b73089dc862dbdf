<script lang="ts">
  import type { Lifetime } from '../../api/generated';

  import TextField from '../../components/TextField.svelte';
  import ExpiryField from './ExpiryField.svelte';

  interface Props {
    expires: Lifetime | undefined;
    rate: number | undefined;
    unset?: string;
  }

  let { expires = $bindable(), rate = $bindable(), unset }: Props = $props();
</script>

<div class="columns">
  <ExpiryField {unset} bind:expires />
  <TextField
    label="Requests a second"
    type="number"
    min="0"
    placeholder="1,000 (0 is no limit)"
    bind:value={rate}
  />
</div>
