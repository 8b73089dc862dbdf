<script lang="ts">
  import { DAY, HOUR, MINUTE } from '../text/format';
  import Field from './Field.svelte';
  import Select from './Select.svelte';

  const UNITS: [number, string][] = [
    [1, 'seconds'],
    [MINUTE, 'minutes'],
    [HOUR, 'hours'],
    [DAY, 'days'],
  ];

  let {
    label,
    hint,
    seconds = $bindable(),
  }: { label: string; hint?: string; seconds: number } = $props();

  const fitting = UNITS.findLast(([size]) => seconds >= size && seconds % size === 0)?.[0] ?? 1;
  let unit = $state(fitting);
  let amount = $state(seconds / fitting);

  $effect(() => {
    seconds = amount * unit;
  });
</script>

<Field {label} {hint}>
  {#snippet children(control)}
    <div>
      <input {...control} type="number" min="0" required bind:value={amount} />
      <Select aria-label="{label}: unit" options={UNITS} bind:value={unit} />
    </div>
  {/snippet}
</Field>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 6px;
  }
</style>
