<script lang="ts" module>
  // By queue and thread, so that looking at another todo loses nothing typed.
  const drafts: Record<string, string> = $state({});
</script>

<script lang="ts">
  import { ArrowUp } from '@lucide/svelte';
  import { call } from '../../api/client';
  import type { Todo } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { submitOnModifiedEnter } from '../../app/keys';
  import { Task } from '../../app/task.svelte';
  import Button from '../../components/Button.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import Problem from '../../components/Problem.svelte';
  import { count } from '../../text/format';
  import { followUp, threadOf } from './follow-up';
  import LiveTurn from './LiveTurn.svelte';
  import Message from './Message.svelte';
  import { send } from './send';
  import Turn from './Turn.svelte';

  const LATEST_TURNS = 20;

  let { todo }: { todo: Todo } = $props();
  const thread = live('runs.list', () => ({
    queue: todo.queue,
    thread: threadOf(todo),
    limit: LATEST_TURNS,
  }));
  const others = $derived(thread.data?.todos.toReversed() ?? []);
  const before = $derived(others.filter(({ id }) => id < todo.id));
  const after = $derived(others.filter(({ id }) => id > todo.id));
  const draft = $derived(`${todo.queue} ${threadOf(todo)}`);
  const task = new Task();

  async function reply() {
    const whole = (turns: Todo[]) => Promise.all(turns.map(({ id }) => call('runs.get', { id })));
    const turns = [...(await whole(before)), todo, ...(await whole(after))] as [Todo, ...Todo[]];
    await send(followUp(drafts[draft] ?? '', turns));
    drafts[draft] = '';
  }
</script>

<div class="conversation">
  {#if todo.history?.length}
    <Disclosure summary="{count(todo.history.length, 'message')} of history sent with it">
      {#each todo.history as { role, text }, index (index)}
        <Message from={role} reply={role === 'assistant'} {text} />
      {/each}
    </Disclosure>
  {/if}
  {#if before.length}
    <Disclosure summary="{count(before.length, 'earlier turn')} in {todo.thread}">
      {#each before as { id, status } (id)}<LiveTurn {id} {status} />{/each}
    </Disclosure>
  {/if}
  <Turn {todo} />
  {#each after as { id, status } (id)}<LiveTurn {id} {status} />{/each}
  <form onsubmit={task.submit(reply)}>
    <textarea
      aria-label="Follow-up"
      placeholder="Continue the conversation"
      rows="2"
      required
      onkeydown={submitOnModifiedEnter}
      bind:value={drafts[draft]}></textarea>
    <span>
      <Button type="submit" icon={ArrowUp} label="Send the follow-up" waiting={task.busy} />
    </span>
  </form>
  <Problem message={task.error ?? thread.error} />
</div>

<style>
  .conversation {
    display: grid;
    gap: 10px;
  }

  form {
    position: relative;
  }

  textarea {
    padding: 9px 50px 9px 14px;
    border-radius: var(--radius);
    resize: none;
  }

  span {
    position: absolute;
    right: 8px;
    bottom: 8px;
    display: flex;
  }
</style>
