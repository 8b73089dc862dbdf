<script lang="ts">
  import { call } from '../../api/client';
  import type { Agent } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { dialog } from '../../app/dialogs.svelte';
  import Button from '../../components/Button.svelte';
  import Load from '../../components/Load.svelte';
  import Row from '../../components/Row.svelte';
  import Rows from '../../components/Rows.svelte';
  import Section from '../../components/Section.svelte';
  import { count } from '../../text/format';
  import VendDialog from './VendDialog.svelte';

  const agents = live('agent.list');

  const remove = ({ name, endpoints }: Agent) =>
    dialog.confirm({
      title: `Remove ${name}?`,
      about: `This revokes ${count(endpoints, 'active endpoint')}. Its history stays.`,
      verb: 'Remove',
      submit: () => call('agent.remove', { name }),
    });
</script>

<Section title="Registered agents">
  <Load from={agents}>
    {#snippet children(items)}
      <Rows {items} key={({ name }) => name} empty="None yet. Vending to a new name registers it.">
        {#snippet row(agent)}
          <Row title={agent.name}>
            {#snippet badges()}<span class="muted">
                {count(agent.endpoints, 'active endpoint')}
              </span>{/snippet}
            {#snippet actions()}
              <Button kind="quiet" onclick={() => dialog.open(VendDialog, { agent: agent.name })}>
                Vend
              </Button>
              <Button kind="quiet" onclick={() => remove(agent)}>Remove</Button>
            {/snippet}
          </Row>
        {/snippet}
      </Rows>
    {/snippet}
  </Load>
</Section>
