<script lang="ts">
  import type { Lifetime } from '../../api/generated';
  import Field from '../../components/Field.svelte';
  import LifetimeSelect from './LifetimeSelect.svelte';

  let { expires = $bindable(), unset }: { expires: Lifetime | undefined; unset?: string } =
    $props();
</script>

<Field label="Expires after">
  {#snippet children(control)}
    <LifetimeSelect {...control} forever="Never" {unset} bind:value={expires} />
  {/snippet}
</Field>
