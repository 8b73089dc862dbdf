<script lang="ts">
  import { plainKey } from '../../app/keys';
  import { route } from '../../app/route.svelte';
  import Page from '../../components/Page.svelte';
  import { newTodo } from './commands';
  import TodoBrowser from './TodoBrowser.svelte';
  import TodoDetail from './TodoDetail.svelte';

  function close() {
    const row = document.querySelector<HTMLElement>(`[data-todo="${route.todo}"]`);
    route.todo = undefined;
    requestAnimationFrame(() => row?.focus());
  }
</script>

<svelte:window onkeydown={(event) => plainKey(event) === 'Escape' && close()} />

<Page title="Todos" action={newTodo} flush>
  <div class={['panes', { open: route.todo }]}>
    <div class="list"><TodoBrowser /></div>
    {#each route.todo ? [route.todo] : [] as id (id)}<TodoDetail {id} {close} />{/each}
  </div>
</Page>

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 1fr;
    min-height: 0;
  }

  .list {
    display: flex;
    flex-direction: column;
    container-type: inline-size;
  }

  .open .list {
    display: none;
  }

  @media (width >= 1100px) {
    .open {
      grid-template-columns: minmax(380px, 2fr) 3fr;

      .list {
        display: flex;
        border-right: 1px solid var(--line);
      }
    }
  }
</style>
