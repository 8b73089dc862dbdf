<!-- @component Why an unfinished todo has no reply yet. -->
<script lang="ts">
  import type { Todo } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { now } from '../../app/clock';
  import Lamp from '../../components/Lamp.svelte';
  import Time from '../../components/Time.svelte';
  import LiveOutput from './LiveOutput.svelte';
  import { STATUSES } from './status';

  let { todo }: { todo: Todo } = $props();
  const queues = live('queue.list');
  const health = $derived(queues.data?.find(({ name }) => name === todo.queue)?.health);
  const last = $derived(todo.attempts?.at(-1));
</script>

<div class="progress">
  <div class="inline">
    <Lamp tone={STATUSES[todo.status].tone} />
    <p class="grow">
      {#if todo.status === 'claimed'}
        <strong>{todo.agent}</strong>
        {todo.stop_requested ? 'has been asked to stop.' : 'is working on it.'}
      {:else if todo.status === 'held'}
        Held until you approve it.
      {:else if health === 'paused'}
        Waiting: the queue {todo.queue} is paused.
      {:else if health === 'unserved'}
        Waiting: no agent can claim from {todo.queue}.
      {:else if todo.blocked_by}
        Waiting for an earlier todo in this thread.
      {:else if todo.available_at && Date.parse(todo.available_at) > now()}
        The next attempt is in <Time at={todo.available_at} countdown />.
      {:else}
        Waiting for an agent.
      {/if}
    </p>
    {#if todo.lease_expires_at}
      <span class="muted small figure">
        Lease ends in <Time at={todo.lease_expires_at} countdown />
      </span>
    {/if}
  </div>
  {#if todo.status === 'claimed'}
    <LiveOutput id={todo.id} />
  {:else if last?.error}
    <pre class="toned" data-tone="bad">{last.error}</pre>
  {/if}
</div>

<style>
  .progress {
    padding: 10px 14px 10px 11px;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
  }

  pre {
    margin: 4px 0 0 21px;
  }
</style>
