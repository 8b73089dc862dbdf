<script lang="ts">
  import Notice from './Notice.svelte';

  let { message }: { message: string | null | undefined } = $props();
</script>

{#if message}<Notice tone="bad">{message}</Notice>{/if}
