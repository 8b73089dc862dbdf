<!-- @component The filters, the page of todos that they select, and what can be done to many at once. -->
<script lang="ts">
  import { ListChecks, SearchX, X } from '@lucide/svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { TodoAction } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { route, showTodos } from '../../app/route.svelte';
  import Button from '../../components/Button.svelte';
  import Empty from '../../components/Empty.svelte';
  import Load from '../../components/Load.svelte';
  import Pager from '../../components/Pager.svelte';
  import { newTodo, todoActions } from './commands';
  import TodoFilters from './TodoFilters.svelte';
  import TodoList from './TodoList.svelte';

  const filter = $derived({
    queue: route.filter.queue || undefined,
    status: route.filter.status || undefined,
    search: route.filter.search.trim() || undefined,
  });
  const filtered = $derived(Object.values(filter).some(Boolean));
  // Another filter starts from its first page, and another page with nothing selected.
  let trail: string[] = $derived(filter && []);
  const selected = $derived(trail && new SvelteSet<string>());

  // Rows must not move under a selection.
  const page = live(
    'runs.list',
    () => ({ ...filter, cursor: trail.at(-1) }),
    () => selected.size > 0,
  );
  const todos = $derived(page.data?.todos ?? []);

  function bulk(action: TodoAction) {
    const ids = todos
      .filter(({ id, actions }) => selected.has(id) && actions?.includes(action))
      .map(({ id }) => id);
    return {
      ...todoActions({ ids }, ids.length, () => selected.clear())[action],
      amount: ids.length,
    };
  }

  function selectAll(all: boolean) {
    selected.clear();
    if (all) for (const { id } of todos) selected.add(id);
  }
</script>

<div class="bar inline">
  <input
    type="checkbox"
    aria-label="Select all on this page"
    disabled={!todos.length}
    bind:checked={() => selected.size > 0 && selected.size === todos.length, selectAll}
  />
  {#if selected.size}
    <strong class="grow clipped" role="status">{selected.size} selected</strong>
    {#each (['approve', 'retry', 'stop'] as const).map(bulk) as { label, icon, run, amount } (label)}
      {#if amount}<Button {icon} onclick={run}>{label} {amount}</Button>{/if}
    {/each}
    <Button kind="quiet" icon={X} label="Clear the selection" onclick={() => selected.clear()} />
  {:else}
    <TodoFilters />
  {/if}
</div>
{#key trail.at(-1)}
  <div class="results">
    <Load from={page}>
      {#snippet children({ next_cursor })}
        {#if todos.length}
          <TodoList {todos} {selected} />
        {:else if filtered}
          <Empty
            icon={SearchX}
            title="No todos match"
            action={{ label: 'Clear filters', run: () => showTodos() }}
          >
            Try other words, or another queue or status.
          </Empty>
        {:else}
          <Empty
            icon={ListChecks}
            title="No todos yet"
            action={newTodo}
            command="git diff | switchboard send 'Review this'"
          >
            Everything that your scripts, schedules and webhooks send appears here, with its reply.
          </Empty>
        {/if}
        <Pager bind:trail next={next_cursor} />
      {/snippet}
    </Load>
  </div>
{/key}

<style>
  .bar {
    flex: none;
    height: 46px;
    padding: 0 14px 0 24px;
    border-bottom: 1px solid var(--line);
  }

  input {
    margin-right: 4px;
  }

  .results {
    position: relative;
    overflow-y: auto;
  }
</style>
