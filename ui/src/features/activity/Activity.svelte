<script lang="ts">
  import { History } from '@lucide/svelte';
  import { live } from '../../api/live.svelte';
  import { showTodo } from '../../app/route.svelte';
  import Empty from '../../components/Empty.svelte';
  import Load from '../../components/Load.svelte';
  import Page from '../../components/Page.svelte';
  import Pager from '../../components/Pager.svelte';
  import Segments from '../../components/Segments.svelte';
  import Time from '../../components/Time.svelte';

  const PAGE = 50;
  const SCOPES = { all: 'Everything', setup: 'Without todos' };

  let scope: keyof typeof SCOPES = $state('all');
  let trail: number[] = $derived(scope && []);
  const audit = live('audit.list', () => ({
    limit: PAGE,
    before: trail.at(-1),
    without_todos: scope === 'setup',
  }));
</script>

<Page title="Activity" about="Who changed what, and when">
  {#snippet tools()}<Segments label="Entries" options={SCOPES} bind:value={scope} />{/snippet}
  <Load from={audit}>
    {#snippet children(entries)}
      <div class="card">
        {#if entries.length}
          <table>
            <thead class="muted small">
              <tr>
                {#each ['When', 'Action', 'Detail', 'Actor', 'Owner'] as heading (heading)}<th>
                    {heading}
                  </th>{/each}
              </tr>
            </thead>
            <tbody>
              {#each entries as { seq, at, action, detail, todo_id, actor, owner } (seq)}
                <tr>
                  <td class="muted"><Time {at} /></td>
                  <td><strong>{action}</strong></td>
                  <td>
                    {#if todo_id}<button onclick={() => showTodo(todo_id)}>
                        <code>{todo_id}</code>
                      </button>{/if}
                    {detail}
                  </td>
                  <td class="muted">{actor}</td>
                  <td class="muted clipped" title={owner}>{owner}</td>
                </tr>
              {/each}
            </tbody>
          </table>
        {:else}
          <Empty icon={History} title="Nothing has happened yet" command="switchboard audit">
            Every change to a todo or a grant is recorded here.
          </Empty>
        {/if}
        <Pager bind:trail next={entries[PAGE - 1]?.seq} />
      </div>
    {/snippet}
  </Load>
</Page>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }

  th,
  td {
    padding: 8px 0 8px 16px;
    text-align: start;
    vertical-align: baseline;
  }

  th {
    width: 17%;
    font-weight: 500;

    &:first-child {
      width: 84px;
    }

    &:nth-child(2) {
      width: 150px;
    }

    &:nth-child(3) {
      width: auto;
    }

    &:last-child {
      width: 13%;
    }
  }

  td {
    border-top: 1px solid var(--line);
  }

  button {
    margin-right: 6px;
    color: var(--live);
  }
</style>
