<script lang="ts">
  import { live } from '../../api/live.svelte';
  import { plainKey } from '../../app/keys';
  import { route, type TodoFilter } from '../../app/route.svelte';
  import Select from '../../components/Select.svelte';
  import { STATUSES } from './status';

  const queues = live('queue.list');
  const statuses = Object.entries(STATUSES).map(
    ([status, { label }]) => [status as TodoFilter['status'], label] as const,
  );
  const names = $derived(
    queues.data?.map(({ name }) => name) ?? [route.filter.queue].filter(Boolean),
  );
  let search = $state<HTMLInputElement>();

  function onkeydown(event: KeyboardEvent) {
    if (plainKey(event) !== '/') return;
    event.preventDefault();
    search?.focus();
  }
</script>

<svelte:window {onkeydown} />

<div class="grow">
  <input
    type="search"
    aria-label="Search"
    placeholder="Search"
    title="Words in the text or the reply ( / )"
    spellcheck="false"
    bind:this={search}
    bind:value={route.filter.search}
  />
  <Select
    aria-label="Queue"
    options={[['', 'All queues'], ...names.map((name) => [name, name] as const)]}
    bind:value={route.filter.queue}
  />
  <Select
    aria-label="Status"
    options={[['', 'Any status'], ...statuses]}
    bind:value={route.filter.status}
  />
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr repeat(2, clamp(108px, 20%, 150px));
    gap: 6px;
  }
</style>
