<script lang="ts">
  import { call, shell } from '../../api/client';
  import type { Lifetime, Settings, Status } from '../../api/generated';
  import { revokeEverything } from '../../app/commands';
  import { dialog } from '../../app/dialogs.svelte';
  import { report, toasts } from '../../app/toasts.svelte';
  import Button from '../../components/Button.svelte';
  import CopyButton from '../../components/CopyButton.svelte';
  import Row from '../../components/Row.svelte';
  import Section from '../../components/Section.svelte';
  import { span } from '../../text/format';
  import LifetimeSelect from '../grants/LifetimeSelect.svelte';

  let { status, settings }: { status: Status; settings: Settings } = $props();

  function keep(retention: Lifetime | undefined) {
    const submit = () => call('settings.set', { retention });
    if (typeof retention !== 'object') return report(submit());
    dialog.confirm({
      title: 'Delete old todos?',
      about: `From now on, todos that ended more than ${span(retention.seconds * 1000)} ago are deleted with their records. This cannot be undone.`,
      verb: 'Delete old todos',
      submit,
    });
  }

  async function backUp() {
    const path = await shell.chooseBackupFile(
      `switchboard-${new Date().toISOString().slice(0, 10)}.db`,
    );
    if (path) toasts.say(`Backed up to ${(await call('backup', { path })).path}.`);
  }
</script>

<Section title="Data">
  <div class="card">
    <Row title="Keep ended todos" about="Older ones are deleted, with their records.">
      {#snippet actions()}
        <!-- Drawn afresh around the confirmation, so that cancelling puts the old choice back. -->
        {#key dialog.current}
          <LifetimeSelect
            aria-label="Keep ended todos"
            forever="For ever"
            bind:value={() => settings.retention, keep}
          />
        {/key}
      {/snippet}
    </Row>
    <Row title="Backup" about="A copy of the store, made while it runs. It holds no credential.">
      {#snippet actions()}<Button onclick={() => report(backUp())}>Back up…</Button>{/snippet}
    </Row>
    <Row title="Data folder" about={status.home}>
      {#snippet actions()}<CopyButton text={status.home} what="the folder’s path" />{/snippet}
    </Row>
    <Row title="Credentials" about="Cut off every agent, sender and webhook at once.">
      {#snippet actions()}<Button onclick={revokeEverything.run}>
          {revokeEverything.label}
        </Button>{/snippet}
    </Row>
  </div>
</Section>
