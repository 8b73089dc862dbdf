<!-- @component Any number out of a few. -->
<script lang="ts" generics="Value extends string">
  import type { Snippet } from 'svelte';

  interface Props {
    legend: string;
    /** Each value, and what it means. */
    options: Partial<Record<Value, string>>;
    chosen: Value[];
    columns?: number;
    /** Goes between the legend and the boxes. */
    children?: Snippet;
  }

  let { legend, options, chosen = $bindable(), columns = 1, children }: Props = $props();
</script>

<fieldset>
  <legend>{legend}</legend>
  {@render children?.()}
  <div style:grid-template-columns="repeat({columns}, 1fr)">
    {#each Object.entries(options) as [value, meaning] (value)}
      <label class="inline">
        <input type="checkbox" {value} bind:group={chosen} />
        <code>{value}</code>
        <span class="muted small clipped grow">{meaning}</span>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  legend {
    margin-bottom: 5px;
    padding: 0;
    font-weight: 500;
  }

  div {
    display: grid;
    gap: 5px 12px;

    &:nth-child(3) {
      margin-top: 10px;
    }
  }

  code {
    min-width: 11ch;
  }
</style>
