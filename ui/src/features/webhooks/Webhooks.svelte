<script lang="ts">
  import { Webhook as Hook } from '@lucide/svelte';
  import { call } from '../../api/client';
  import type { Webhook } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { dialog } from '../../app/dialogs.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import CopyButton from '../../components/CopyButton.svelte';
  import Empty from '../../components/Empty.svelte';
  import Load from '../../components/Load.svelte';
  import Page from '../../components/Page.svelte';
  import Row from '../../components/Row.svelte';
  import Rows from '../../components/Rows.svelte';
  import Section from '../../components/Section.svelte';
  import Select from '../../components/Select.svelte';
  import Time from '../../components/Time.svelte';
  import { list } from '../../text/format';
  import Refusals from '../grants/Refusals.svelte';
  import { addWebhook } from './commands';
  import Deliveries from './Deliveries.svelte';
  import { KINDS } from './kinds';

  const webhooks = live('webhook.list');
  const names = $derived(webhooks.data?.map(({ name }) => name) ?? []);
  let picked = $state('');
  const watched = $derived(names.includes(picked) ? picked : names[0]);

  function describe({ events, channel, auto, allow }: Webhook) {
    const hold = allow.length ? `held unless caused by ${list(allow)}` : 'held for your approval';
    return `Sends ${events.length ? list(events) : 'every event'} to ${channel}, ${auto ? 'with no hold' : hold}.`;
  }

  const remove = (name: string) =>
    dialog.confirm({
      title: `Remove the webhook ${name}?`,
      about: 'Its secret is forgotten, and further deliveries are refused.',
      verb: 'Remove',
      submit: () => call('webhook.remove', { name }),
    });
</script>

<Page title="Webhooks" about="Signed events from other services" action={addWebhook}>
  <Load from={webhooks}>
    {#snippet children(items)}
      <Rows {items} key={({ name }) => name}>
        {#snippet row(webhook)}
          {const { name, url, last_used_at } = $derived(webhook)}
          <Row
            icon={Hook}
            tone={webhook.problem ? 'bad' : 'neutral'}
            title={name}
            about={describe(webhook)}
          >
            {#snippet badges()}<Badge>{KINDS[webhook.kind]}</Badge>{/snippet}
            {#if webhook.instruction}<p class="clipped" title={webhook.instruction}>
                {webhook.instruction}
              </p>{/if}
            {#if webhook.problem}<p class="toned" data-tone="bad">{webhook.problem}</p>{/if}
            {#snippet facts()}
              <code>{url}</code>
              {#if webhook.last_ignored}<span>Last ignored: {webhook.last_ignored}</span>{/if}
              {#if last_used_at}<span>Last delivery <Time at={last_used_at} /></span>{/if}
            {/snippet}
            {#snippet actions()}
              <CopyButton text={url} what="the URL" />
              <Button onclick={() => remove(name)}>Remove</Button>
            {/snippet}
          </Row>
        {/snippet}
        {#snippet empty()}
          <Empty
            icon={Hook}
            title="No webhooks"
            action={addWebhook}
            command="switchboard webhook add github --kind github --channel triage"
          >
            Turn issues, pull requests and failed builds into todos.
          </Empty>
        {/snippet}
      </Rows>
    {/snippet}
  </Load>
  {#if watched}
    <Section title="Recent deliveries">
      {#snippet tools()}
        {#if names.length > 1}
          <Select
            aria-label="Webhook"
            options={names.map((name) => [name, name])}
            bind:value={() => watched, (name) => (picked = name)}
          />
        {/if}
      {/snippet}
      <Deliveries name={watched} />
    </Section>
    <Refusals routes={['/hooks']} />
  {/if}
</Page>
