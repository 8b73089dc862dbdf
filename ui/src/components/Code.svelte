<!-- @component Text to be taken away exactly as it is. -->
<script lang="ts">
  import CopyButton from './CopyButton.svelte';

  let { label, text, bare }: { label: string; text: string; bare?: boolean } = $props();
</script>

<figure aria-label={label}>
  {#if !bare}<figcaption>{label}</figcaption>{/if}
  <div>
    <pre class="grow">{text}</pre>
    <CopyButton {text} what={label} />
  </div>
</figure>

<style>
  figcaption {
    margin-bottom: 5px;
    font-weight: 500;
  }

  div {
    position: relative;
    display: flex;
    padding: 2px;
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
    background: var(--sunken);
  }

  pre {
    padding: 5px 4px 5px 9px;
  }
</style>
