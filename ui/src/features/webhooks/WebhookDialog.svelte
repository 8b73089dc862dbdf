<script lang="ts">
  import { call } from '../../api/client';
  import type { WebhookKind } from '../../api/generated';
  import { dialog } from '../../app/dialogs.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import Segments from '../../components/Segments.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import TextField from '../../components/TextField.svelte';
  import Toggle from '../../components/Toggle.svelte';
  import { words } from '../../text/format';
  import QueueField from '../queues/QueueField.svelte';
  import { KINDS } from './kinds';
  import WebhookReveal from './WebhookReveal.svelte';

  let kind: WebhookKind = $state('github');
  const typed = $state({
    name: '',
    channel: '',
    events: '',
    allow: '',
    secret: '',
    instruction: '',
  });
  let port = $state<number>();
  let auto = $state(false);
  const vouches = $derived(kind === 'github' && !auto);

  async function submit() {
    const events = words(typed.events);
    const { secret, ...webhook } = await call('webhook.add', {
      kind,
      auto,
      name: typed.name,
      channel: typed.channel.trim() || 'default',
      events: events.length ? events : undefined,
      allow: vouches ? words(typed.allow) : undefined,
      secret: typed.secret.trim() || undefined,
      instruction: typed.instruction.trim() || undefined,
      port,
    });
    if (secret) dialog.open(WebhookReveal, { webhook, secret });
  }
</script>

<FormDialog
  title="Add a webhook"
  about="Each signed delivery becomes a todo, held until you approve it."
  verb="Add"
  width={600}
  {submit}
>
  <div class="columns">
    <TextField label="Name" placeholder="github" required bind:value={typed.name} />
    <QueueField bind:value={typed.channel} />
  </div>
  <TextArea
    label="Instruction"
    rows={2}
    placeholder="What the agent should do with each delivery"
    bind:value={typed.instruction}
  />
  <Segments label="Signature" options={KINDS} bind:value={kind} />
  <div class="columns">
    <TextField
      label="Events"
      hint="Like push, issues.opened"
      placeholder="All"
      bind:value={typed.events}
    />
    <TextField
      label="Secret"
      hint="If the service has its own."
      type="password"
      placeholder="Generated"
      bind:value={typed.secret}
    />
    <TextField
      label="Port"
      hint="Shared by all webhooks."
      type="number"
      min="0"
      max="65535"
      placeholder="As it is"
      bind:value={port}
    />
  </div>
  {#if vouches}
    <TextField
      label="Trusted logins"
      hint="What these GitHub users cause is not held."
      placeholder="Nobody"
      bind:value={typed.allow}
    />
  {/if}
  <Toggle labelled label="Hold nothing" bind:checked={auto} />
  {#if auto}
    <Notice tone="warn">
      A signature proves the service, not the author. Anyone who can cause an event there can put
      words before your agents.
    </Notice>
  {/if}
</FormDialog>
