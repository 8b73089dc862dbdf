<!-- @component A todo as a request and its answer, or whatever stands in the answer's place. -->
<script lang="ts">
  import type { Todo } from '../../api/generated';
  import Notice from '../../components/Notice.svelte';
  import { identity } from '../../text/format';
  import { isOwners } from './follow-up';
  import Message from './Message.svelte';
  import Progress from './Progress.svelte';
  import { STATUSES } from './status';

  let { todo }: { todo: Todo } = $props();
  const { label, tone } = $derived(STATUSES[todo.status]);
</script>

<Message
  from={isOwners(todo) ? 'You' : identity(todo.user_id).name}
  at={todo.received_at}
  text={todo.text ?? ''}
/>
{#if todo.reply != null}
  <Message
    reply
    verbatim={todo.schema != null}
    from={todo.agent ?? 'Switchboard'}
    at={todo.finished_at}
    text={todo.reply}
  />
{:else if todo.finished_at}
  <Notice {tone}><strong>{label}.</strong> {todo.error}</Notice>
{:else}
  <Progress {todo} />
{/if}
