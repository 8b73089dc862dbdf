<!-- @component A request exactly as it was sent. A diff in it is set in columns and coloured. -->
<script lang="ts">
  const COLOURED_LINES = 2000;
  const TONES: Record<string, string> = { '+': 'good', '-': 'bad', '@': 'neutral' };

  let { text }: { text: string } = $props();
  const start = $derived(text.search(/^(diff --git |--- .*\n\+\+\+ )/m));
  const prose = $derived(start < 0 ? text : text.slice(0, start));
  const lines = $derived(start < 0 ? [] : text.slice(start).split('\n'));
</script>

<p>{prose}</p>
{#if lines.length > COLOURED_LINES}
  <pre>{text.slice(start)}</pre>
{:else if lines.length}
  <pre>{#each lines as line, index (index)}<span data-tone={TONES[line.charAt(0)]}
        >{line + '\n'}</span
      >{/each}</pre>
{/if}

<style>
  p {
    white-space: pre-wrap;
  }

  [data-tone] {
    color: var(--tone);
  }
</style>
