<script lang="ts">
  let { facts }: { facts: [label: string, value: string | null | undefined][] } = $props();
</script>

<dl>
  {#each facts.filter(([, value]) => value) as [label, value], index (index)}
    <dt class="muted">{label}</dt>
    <dd>{value}</dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    gap: 5px 20px;
  }

  dd {
    white-space: pre-wrap;
    unicode-bidi: plaintext;
  }
</style>
