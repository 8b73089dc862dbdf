<script lang="ts">
  import type { Todo } from '../../api/generated';
  import { showTodo } from '../../app/route.svelte';
  import Button from '../../components/Button.svelte';
  import Code from '../../components/Code.svelte';
  import Facts from '../../components/Facts.svelte';
  import { json, moment, span } from '../../text/format';

  let { todo }: { todo: Todo } = $props();
  const { parent_id, finished_at, received_at } = $derived(todo);
</script>

<Facts
  facts={[
    ['Queue', todo.queue],
    ['Thread', todo.thread],
    ['From', todo.user_id],
    ['Received', moment(received_at)],
    ['Took', finished_at && span(Date.parse(finished_at) - Date.parse(received_at))],
    ['Expires', todo.expires_at && moment(todo.expires_at)],
    ['Priority', todo.priority ? String(todo.priority) : undefined],
    ['Attempts used', `${todo.attempt} of ${todo.max_attempts}`],
  ]}
/>
{#if todo.context}<Code label="Context" text={json(todo.context)} />{/if}
{#if todo.schema != null}<Code label="Reply schema" text={json(todo.schema)} />{/if}
{#if parent_id}
  <div><Button onclick={() => showTodo(parent_id)}>Open the todo that sent this</Button></div>
{/if}
