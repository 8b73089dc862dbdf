<script lang="ts">
  import Notice from './Notice.svelte';
  import Sentence from './Sentence.svelte';

  let { message }: { message: string | null | undefined } = $props();
</script>

{#if message}<Notice tone="bad"><Sentence text={message} /></Notice>{/if}
