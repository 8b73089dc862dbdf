<script lang="ts">
  import { call } from '../../api/client';
  import type { Settings, Status } from '../../api/generated';
  import { dialog } from '../../app/dialogs.svelte';
  import { report } from '../../app/toasts.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import Row from '../../components/Row.svelte';
  import Section from '../../components/Section.svelte';
  import LanAccess from '../grants/LanAccess.svelte';
  import LanDialog from './LanDialog.svelte';

  let { status, settings }: { status: Status; settings: Settings } = $props();
  const { lan } = $derived(status);
  const saved = $derived(settings.port);
  let port = $derived(saved);

  function savePort(event: Event) {
    event.preventDefault();
    void report(
      call('settings.set', { port }),
      () => `Switchboard will listen on ${port} from its next start.`,
    );
  }

  const turnOff = () =>
    dialog.confirm({
      title: 'Turn off the LAN?',
      about: 'Agents and senders on other machines are cut off until you turn it on again.',
      verb: 'Turn off',
      submit: () => call('lan.off', {}),
    });
</script>

<Section title="Network">
  <div class="card">
    <Row
      title="Port"
      about="Listening at {status.url}. A change applies from the next start, and your agents’ URLs must follow it."
    >
      {#snippet actions()}
        <form class="inline" onsubmit={savePort}>
          <input aria-label="Port" type="number" min="1" max="65535" required bind:value={port} />
          <Button type="submit" waiting={port === saved}>Save</Button>
        </form>
      {/snippet}
    </Row>
    <Row title="LAN" about="Lets agents and senders on other machines connect, over HTTPS.">
      {#snippet badges()}
        {#if lan}<Badge tone={lan.problem ? 'warn' : 'good'}>
            {lan.problem ? 'Down' : 'On'}
          </Badge>{/if}
      {/snippet}
      {#snippet actions()}
        <Button onclick={() => dialog.open(LanDialog, {})}>
          {lan ? 'Change address' : 'Turn on'}
        </Button>
        {#if lan}<Button onclick={turnOff}>Turn off</Button>{/if}
      {/snippet}
    </Row>
    {#if lan}<div class="lan stack"><LanAccess access={{ ...lan, commands: [] }} /></div>{/if}
  </div>
</Section>

<style>
  form {
    width: 140px;
  }

  .lan {
    padding: 0 16px 16px;
  }
</style>
