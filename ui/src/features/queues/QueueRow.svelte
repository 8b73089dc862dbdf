<script lang="ts">
  import { Layers, ListChecks, Pause, Play, Settings2, Trash2 } from '@lucide/svelte';
  import { call } from '../../api/client';
  import type { Queue } from '../../api/generated';
  import { now } from '../../app/clock';
  import { dialog } from '../../app/dialogs.svelte';
  import { showTodos } from '../../app/route.svelte';
  import { report } from '../../app/toasts.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Menu from '../../components/Menu.svelte';
  import Row from '../../components/Row.svelte';
  import { count, number, span } from '../../text/format';
  import { todoActions } from '../todos/commands';
  import { STATUSES } from '../todos/status';
  import { HEALTH } from './health';
  import QueueDialog from './QueueDialog.svelte';

  let { queue }: { queue: Queue } = $props();
  const { name, paused, held, failed } = $derived(queue);
  const { label, tone } = $derived(HEALTH[queue.health]);
  const unfinished = $derived(held + queue.pending + queue.claimed);
  const { approve, retry, stop } = $derived(todoActions({ queue: name }, unfinished));
  const remove = () => report(call('queue.remove', { name }));
  const empty = $derived(unfinished + failed + queue.completed + queue.stopped === 0);
  const more = $derived([
    { label: 'Show its todos', icon: ListChecks, run: () => showTodos({ queue: name }) },
    ...(held ? [{ ...approve, label: `Approve ${number(held)} held` }] : []),
    ...(failed ? [{ ...retry, label: `Retry ${number(failed)} failed` }] : []),
    ...(unfinished ? [{ ...stop, label: `Stop ${number(unfinished)} unfinished…` }] : []),
    ...(empty ? [{ label: 'Remove', icon: Trash2, run: remove }] : []),
  ]);
</script>

<Row icon={Layers} {tone} title={name}>
  {#snippet badges()}<Badge {tone}>{label}</Badge>{/snippet}
  {#snippet facts()}
    {#if queue.waiting_since}
      <span>Waiting for {span(Math.max(1000, now() - Date.parse(queue.waiting_since)), 1)}</span>
    {:else}
      <span>{span(queue.lease_seconds * 1000)} lease, {count(queue.max_attempts, 'attempt')}</span>
    {/if}
  {/snippet}
  {#snippet actions()}
    {#each ['held', 'pending', 'claimed', 'completed', 'failed'] as const as status (status)}
      <button class="count" onclick={() => showTodos({ queue: name, status })}>
        <strong class={['figure', { muted: !queue[status] }]}>{number(queue[status])}</strong>
        <span class="muted">{STATUSES[status].label}</span>
      </button>
    {/each}
    <Button
      kind="quiet"
      icon={paused ? Play : Pause}
      label="{paused ? 'Resume' : 'Pause'} {name}"
      onclick={() => report(call(paused ? 'queue.resume' : 'queue.pause', { name }))}
    />
    <Button
      kind="quiet"
      icon={Settings2}
      label="Settings of {name}"
      onclick={() => dialog.open(QueueDialog, { queue })}
    />
    <Menu label="More for {name}" actions={more} />
  {/snippet}
</Row>

<style>
  .count {
    display: grid;
    min-width: clamp(44px, 5vw, 72px);
    justify-content: center;
    padding: 2px 4px;
    border-radius: var(--radius-small);
    line-height: 1.35;
    text-align: center;

    &:hover {
      background: var(--hover);
    }

    span {
      font-size: 11px;
      white-space: nowrap;
    }
  }
</style>
