<script lang="ts">
  import { Layers } from '@lucide/svelte';
  import { live } from '../../api/live.svelte';
  import Empty from '../../components/Empty.svelte';
  import Load from '../../components/Load.svelte';
  import Page from '../../components/Page.svelte';
  import Rows from '../../components/Rows.svelte';
  import { addQueue } from './commands';
  import QueueRow from './QueueRow.svelte';

  const queues = live('queue.list');
</script>

<Page title="Queues" about="Where work waits until an agent claims it" action={addQueue}>
  <Load from={queues}>
    {#snippet children(items)}
      <Rows {items} key={({ name }) => name}>
        {#snippet row(queue)}<QueueRow {queue} />{/snippet}
        {#snippet empty()}
          <Empty
            icon={Layers}
            title="No queues yet"
            action={addQueue}
            command="switchboard queue set review"
          >
            A message’s channel names its queue. Several agents can share one.
          </Empty>
        {/snippet}
      </Rows>
    {/snippet}
  </Load>
</Page>
