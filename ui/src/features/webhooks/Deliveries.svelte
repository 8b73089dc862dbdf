<script lang="ts">
  import { live } from '../../api/live.svelte';
  import { showTodo } from '../../app/route.svelte';
  import Button from '../../components/Button.svelte';
  import Load from '../../components/Load.svelte';
  import Row from '../../components/Row.svelte';
  import Rows from '../../components/Rows.svelte';
  import Time from '../../components/Time.svelte';

  let { name }: { name: string } = $props();
  const deliveries = live('webhook.deliveries', () => ({ name }));
</script>

<Load from={deliveries}>
  {#snippet children(items)}
    <Rows {items} key={({ todo_id }) => todo_id} empty="Nothing has been delivered yet.">
      {#snippet row({ event, actor, at, todo_id })}
        <Row title={event}>
          {#snippet badges()}<span class="muted">
              {actor ? `by ${actor},` : ''}
              <Time {at} />
            </span>{/snippet}
          {#snippet actions()}<Button kind="quiet" onclick={() => showTodo(todo_id)}>
              Open todo
            </Button>{/snippet}
        </Row>
      {/snippet}
    </Rows>
  {/snippet}
</Load>
