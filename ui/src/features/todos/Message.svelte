<!-- @component One side of a turn. Long text is shown in part until the owner asks for more. -->
<script lang="ts">
  import Button from '../../components/Button.svelte';
  import CopyButton from '../../components/CopyButton.svelte';
  import Markdown from '../../components/Markdown.svelte';
  import Time from '../../components/Time.svelte';
  import { count } from '../../text/format';
  import PlainText from './PlainText.svelte';

  interface Props {
    from: string;
    at?: string;
    text: string;
    reply?: boolean;
    /** The reply is JSON, which Markdown would garble. */
    verbatim?: boolean;
  }

  // A webhook's text can be 25 MiB, which would freeze the window if laid out at once.
  const STEP = 100_000;

  let { from, at, text, reply, verbatim }: Props = $props();
  let room = $state(0);
  const opening = $derived(
    reply ? text.slice(0, 20_000) : text.slice(0, 2000).split('\n', 24).join('\n'),
  );
  const shown = $derived(room ? text.slice(0, room) : opening);
  const left = $derived(text.trimEnd().length - shown.length);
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
  {#if left > 0 || room}
    <div class="more inline">
      {#if left > 0}<Button onclick={() => (room += STEP)}>
          Show more ({count(left, 'character')} left)
        </Button>{/if}
      {#if room}<Button onclick={() => (room = 0)}>Show less</Button>{/if}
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
