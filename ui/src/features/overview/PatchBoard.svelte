<script lang="ts">
  import type { Activity } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { now } from '../../app/clock';
  import { go, showTodos, type ScreenName } from '../../app/route.svelte';
  import Problem from '../../components/Problem.svelte';
  import { addLauncher } from '../agents/commands';
  import { addQueue } from '../queues/commands';
  import { addSender } from '../senders/commands';
  import * as board from './board';
  import Cords from './Cords.svelte';
  import Jacks from './Jacks.svelte';

  const ROOM = 6;
  const HOMES: Record<string, ScreenName> = {
    http: 'Senders',
    webhook: 'Webhooks',
    schedule: 'Schedules',
    mcp: 'Agents',
  };

  let { activity }: { activity: Activity } = $props();
  const reads = {
    queues: live('queue.list'),
    endpoints: live('endpoint.list'),
    senders: live('sender.list'),
    launchers: live('launcher.list'),
  };
  const facts = $derived({
    activity,
    queues: reads.queues.data ?? [],
    endpoints: reads.endpoints.data ?? [],
    senders: reads.senders.data ?? [],
    launchers: reads.launchers.data ?? [],
  });

  const [allSources, inbound] = $derived(board.sources(facts, now()));
  const allQueues = $derived(board.queues(facts));
  const [allAgents, outbound] = $derived(board.agents(facts));
  const agents = $derived(board.fit(allAgents, ROOM));
  const queues = $derived(board.untangle(board.fit(allQueues, ROOM), outbound, agents));
  const sources = $derived(board.untangle(board.fit(allSources, ROOM), inbound, queues));

  const rows = $derived(Math.max(1, sources.length, queues.length, agents.length));
</script>

<Problem message={Object.values(reads).find(({ error }) => error)?.error} />
<section class="card" aria-label="Patch board" style:--rows={rows}>
  {#if Object.values(reads).every(({ data, error }) => data ?? error)}
    <Jacks
      title="Senders"
      jacks={sources}
      total={allSources.length}
      add={addSender}
      open={({ kind }) => go(HOMES[kind] ?? 'Todos')}
    />
    <Cords cords={inbound} left={sources} right={queues} {rows} />
    <Jacks
      title="Queues"
      jacks={queues}
      total={allQueues.length}
      add={addQueue}
      open={({ name }) => showTodos({ queue: name })}
    />
    <Cords cords={outbound} left={queues} right={agents} {rows} />
    <Jacks
      title="Agents"
      jacks={agents}
      total={allAgents.length}
      add={addLauncher}
      open={() => go('Agents')}
    />
  {/if}
</section>

<style>
  section {
    --row: 52px;
    --heading: 28px;

    display: grid;
    grid-template-columns: minmax(146px, 3fr) 2fr minmax(186px, 3.4fr) 2fr minmax(146px, 3fr);
    min-height: 108px;
    padding: 14px 18px 12px;
    background: radial-gradient(var(--line) 1px, transparent 1.2px) center / 14px 14px var(--sunken);
  }
</style>
