<script lang="ts">
  import { KeyRound } from '@lucide/svelte';
  import { call } from '../../api/client';
  import { live } from '../../api/live.svelte';
  import { revokeEverything } from '../../app/commands';
  import { dialog } from '../../app/dialogs.svelte';
  import Button from '../../components/Button.svelte';
  import Load from '../../components/Load.svelte';
  import Notice from '../../components/Notice.svelte';
  import Row from '../../components/Row.svelte';
  import BrowserWait from './BrowserWait.svelte';
  import { resetOwner } from './commands';
  import Doorway from './Doorway.svelte';
  import ProviderDialog from './ProviderDialog.svelte';
  import { SigningIn } from './signing-in.svelte';

  const status = live('status');
  const current = live('session.get');
  const signingIn = new SigningIn();
  const signIn = () => signingIn.task.run(() => signingIn.follow(call('session.login', {})));
</script>

<Doorway
  title="Sign in to Switchboard"
  about="Your agents and queues keep working while you are signed out."
  exits={[revokeEverything, resetOwner]}
>
  <Load from={current}>
    {#snippet children(session)}
      <div class="card">
        <Row
          icon={KeyRound}
          tone="live"
          title={session.owner.name}
          about={session.provider?.issuer}
        >
          {#snippet actions()}
            <Button kind="quiet" onclick={() => dialog.open(ProviderDialog, { session })}>
              Provider settings
            </Button>
            <Button kind="primary" waiting={signingIn.task.busy} onclick={signIn}>Sign in</Button>
          {/snippet}
        </Row>
      </div>
    {/snippet}
  </Load>
  <BrowserWait {signingIn} />
  {#if status.data?.secrets === 'waiting'}
    <Notice tone="warn">
      The keyring is locked or has not started. Unlock it to resume your session.
    </Notice>
  {/if}
</Doorway>
