<script lang="ts">
  import { Bot, KeyRound } from '@lucide/svelte';
  import { call } from '../../api/client';
  import type { Endpoint } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { dialog } from '../../app/dialogs.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import CopyButton from '../../components/CopyButton.svelte';
  import Empty from '../../components/Empty.svelte';
  import Load from '../../components/Load.svelte';
  import Row from '../../components/Row.svelte';
  import Section from '../../components/Section.svelte';
  import { isActive } from '../grants/credential';
  import CredentialFacts from '../grants/CredentialFacts.svelte';
  import Credentials from '../grants/Credentials.svelte';
  import { vendEndpoint } from './commands';
  import { interruption } from './interruption';
  import VendDialog from './VendDialog.svelte';

  const endpoints = live('endpoint.list');

  const revoke = ({ agent, slug, prefix, leases }: Endpoint) =>
    dialog.confirm({
      title: `Revoke the endpoint of ${agent}?`,
      about: `${prefix}… stops working at once, for good. ${interruption(leases)}`,
      verb: 'Revoke',
      submit: () => call('endpoint.revoke', { slug }),
    });
</script>

<Section title="Endpoints" about="A URL and a credential through which an agent claims work">
  <Load from={endpoints}>
    {#snippet children(all)}
      <Credentials all={all.filter(({ launcher }) => !launcher)}>
        {#snippet row(endpoint)}
          {const busy = $derived(endpoint.leases || endpoint.listening)}
          <Row
            icon={Bot}
            tone={busy ? 'live' : 'neutral'}
            title={endpoint.agent}
            about={endpoint.summary}
          >
            {#snippet badges()}
              {#if busy}
                <Badge tone="live">
                  {endpoint.leases ? `Working on ${endpoint.leases}` : 'Listening'}
                </Badge>
              {/if}
            {/snippet}
            {#snippet facts()}
              <CredentialFacts credential={endpoint} />
              {#if endpoint.client}<span>{endpoint.client}</span>{/if}
            {/snippet}
            {#snippet actions()}
              {#if isActive(endpoint)}
                <CopyButton text={endpoint.url} what="the URL" />
                <Button onclick={() => dialog.open(VendDialog, { replacing: endpoint })}>
                  Replace
                </Button>
                <Button onclick={() => revoke(endpoint)}>Revoke</Button>
              {/if}
            {/snippet}
          </Row>
        {/snippet}
        {#snippet empty()}
          <Empty
            icon={KeyRound}
            title="No endpoints"
            action={vendEndpoint}
            command="switchboard endpoint vend reviewer --queue review"
          >
            Give an MCP client its own credential, limited to the queues and verbs that you pick.
          </Empty>
        {/snippet}
      </Credentials>
    {/snippet}
  </Load>
</Section>
