<script lang="ts">
  import type { Todo } from '../../api/generated';
  import { plainKey } from '../../app/keys';
  import { route } from '../../app/route.svelte';
  import TodoRow from './TodoRow.svelte';

  const MOVES: Record<string, number> = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };

  let { todos, selected }: { todos: Todo[]; selected: Set<string> } = $props();
  let list = $state<HTMLElement>();
  let anchor: string | undefined;
  const indexOf = (id: string | undefined) => todos.findIndex((todo) => todo.id === id);

  function toggle(id: string, range: boolean) {
    const to = indexOf(id);
    const from = range && indexOf(anchor) >= 0 ? indexOf(anchor) : to;
    const select = !selected.has(id);
    for (const todo of todos.slice(Math.min(from, to), Math.max(from, to) + 1)) {
      if (select) selected.add(todo.id);
      else selected.delete(todo.id);
    }
    anchor = id;
  }

  function onkeydown(event: KeyboardEvent) {
    const target = event.target as HTMLElement;
    const leavesSearch = event.key === 'ArrowDown' && target.matches('[type=search]');
    const key = leavesSearch ? event.key : (plainKey(event) ?? '');
    const focused = target.dataset.todo;
    if (key === 'x' && focused) toggle(focused, false);

    const move = MOVES[key];
    // With a todo open, the arrows scroll it, unless the focus is in the list.
    if (!move || (key.startsWith('Arrow') && route.todo && !focused && !leavesSearch)) return;
    const next = todos[indexOf(focused ?? route.todo) + move];
    if (!next) return;
    event.preventDefault();
    list?.querySelector<HTMLElement>(`[data-todo="${next.id}"]`)?.focus();
    if (route.todo) route.todo = next.id;
  }
</script>

<svelte:window {onkeydown} />

<ul aria-label="Todos" bind:this={list}>
  {#each todos as todo (todo.id)}
    <TodoRow {todo} selected={selected.has(todo.id)} onselect={(range) => toggle(todo.id, range)} />
  {/each}
</ul>

<style>
  ul {
    padding: 0;
  }
</style>
