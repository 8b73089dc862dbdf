<script lang="ts">
  import type { Todo } from '../../api/generated';
  import { route, showTodo } from '../../app/route.svelte';
  import Time from '../../components/Time.svelte';
  import { identity } from '../../text/format';
  import { STATUSES } from './status';

  let {
    todo,
    selected,
    onselect,
  }: { todo: Todo; selected: boolean; onselect: (range: boolean) => void } = $props();
  const status = $derived(STATUSES[todo.status]);
  const open = $derived(route.todo === todo.id);
</script>

<li class={{ selected, open }}>
  <input
    type="checkbox"
    aria-label="Select {todo.title}"
    tabindex="-1"
    checked={selected}
    onclick={(event) => onselect(event.shiftKey)}
  />
  <button class="grow" data-todo={todo.id} aria-current={open} onclick={() => showTodo(todo.id)}>
    <span class="mark toned" data-tone={status.tone} title={status.label}>
      <status.icon /><span class="unseen">{status.label}</span>
    </span>
    <span class="grow clipped">{todo.title}</span>
    <span class="who wide muted small clipped">
      {identity(todo.user_id).name}{todo.agent ? ` → ${todo.agent}` : ''}
    </span>
    <span class="queue wide muted small clipped">{todo.queue}</span>
    <span class="when muted small"><Time at={todo.received_at} /></span>
  </button>
</li>

<style>
  li,
  button {
    display: flex;
    align-items: center;
    gap: 10px;
  }

  li {
    gap: 6px;
    padding-left: 24px;
    border-bottom: 1px solid var(--line);

    &:hover,
    &.open {
      background: var(--hover);
    }

    &.selected {
      background: var(--live-wash);
    }
  }

  button {
    height: 37px;
    padding: 0 16px 0 6px;
    border-radius: var(--radius-small);
    outline-offset: -2px;
  }

  .mark {
    display: flex;
  }

  .who {
    max-width: 190px;
  }

  .queue {
    width: 84px;
    margin-left: 12px;
  }

  .when {
    width: 54px;
    text-align: end;
  }

  @container (width < 600px) {
    .wide {
      display: none;
    }
  }
</style>
