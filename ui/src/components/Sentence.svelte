<!-- @component One of the server's sentences, which put names and commands in backticks. -->
<script lang="ts">
  let { text }: { text: string } = $props();
</script>

{#each text.split(/`([^`]+)`/) as part, index (index)}{#if index % 2}<code>
      {part}
    </code>{:else}{part}{/if}{/each}
