<script lang="ts">
  import { Plug } from '@lucide/svelte';
  import { call } from '../../api/client';
  import type { Client } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { dialog } from '../../app/dialogs.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Load from '../../components/Load.svelte';
  import Row from '../../components/Row.svelte';
  import Rows from '../../components/Rows.svelte';
  import Section from '../../components/Section.svelte';
  import Time from '../../components/Time.svelte';
  import { list } from '../../text/format';
  import ConnectDialog from './ConnectDialog.svelte';

  const clients = live('client.list');
  const endpoints = live('endpoint.list');

  function connect(client: Client) {
    const replacing = endpoints.data?.find(({ slug }) => slug === client.slug);
    dialog.open(ConnectDialog, { client, replacing });
  }

  const disconnect = ({ client, title, path }: Client) =>
    dialog.confirm({
      title: `Disconnect ${title}?`,
      about: `Its endpoint is revoked, and its entry is removed from ${path}.`,
      verb: 'Disconnect',
      submit: () => call('client.disconnect', { client }),
    });
</script>

<Section
  title="Clients"
  about="Vend an endpoint and write it into a client’s configuration, in one step"
>
  <Load from={clients}>
    {#snippet children(all)}
      <Rows
        items={all.filter(({ installed, slug }) => installed || slug)}
        key={({ client }) => client}
        empty="None of {list(all.map(({ title }) => title))} is installed."
      >
        {#snippet row(client)}
          {const { slug, last_used_at } = $derived(client)}
          <Row icon={Plug} tone={slug ? 'live' : 'neutral'} title={client.title}>
            {#snippet badges()}
              {#if last_used_at}
                <Badge tone="good">Called <Time at={last_used_at} /></Badge>
              {:else if slug}
                <Badge>Waiting for its first call</Badge>
              {/if}
            {/snippet}
            {#snippet facts()}<code>{client.path}</code>{/snippet}
            {#snippet actions()}
              <Button onclick={() => connect(client)}>
                {slug ? 'Reconnect' : 'Connect'}
              </Button>
              {#if slug}<Button onclick={() => disconnect(client)}>Disconnect</Button>{/if}
            {/snippet}
          </Row>
        {/snippet}
      </Rows>
    {/snippet}
  </Load>
</Section>
