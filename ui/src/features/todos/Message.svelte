<!-- @component One side of a turn. Long text is shown in part until the owner asks for all of it. -->
<script lang="ts">
  import Button from '../../components/Button.svelte';
  import CopyButton from '../../components/CopyButton.svelte';
  import Markdown from '../../components/Markdown.svelte';
  import Time from '../../components/Time.svelte';
  import { number } from '../../text/format';
  import PlainText from './PlainText.svelte';

  interface Props {
    from: string;
    at?: string;
    text: string;
    reply?: boolean;
    /** The reply is JSON, which Markdown would garble. */
    verbatim?: boolean;
  }

  let { from, at, text, reply, verbatim }: Props = $props();
  let whole = $state(false);
  const opening = $derived(
    reply ? text.slice(0, 20_000) : text.slice(0, 2000).split('\n', 24).join('\n'),
  );
  const shown = $derived(whole ? text : opening);
</script>

<div
  class={['message', { reply }]}
  role="group"
  aria-label="{reply ? 'Reply' : 'Request'} from {from}"
>
  <div class="inline">
    <strong class="clipped">{from}</strong>
    <span class="grow muted small">
      {#if at}<Time {at} />{/if}
    </span>
    <CopyButton {text} what={reply ? 'the reply' : 'the text'} />
  </div>
  <div class="text">
    {#if verbatim}
      <pre>{shown}</pre>
    {:else if reply}
      <Markdown text={shown} />
    {:else}
      <PlainText text={shown} />
    {/if}
  </div>
  {#if opening.length < text.trimEnd().length}
    <div class="more">
      <Button onclick={() => (whole = !whole)}>
        {whole ? 'Show less' : `Show all ${number(text.length)} characters`}
      </Button>
    </div>
  {/if}
</div>

<style>
  .message {
    padding: 4px 4px 12px 14px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    background: var(--sunken);
  }

  .reply {
    border-color: var(--line);
    background: var(--surface);

    strong {
      color: var(--live);
    }
  }

  .text {
    padding-right: 10px;
  }

  .more {
    margin-top: 10px;
  }
</style>
