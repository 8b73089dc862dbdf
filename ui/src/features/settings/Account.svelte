<script lang="ts">
  import { call } from '../../api/client';
  import type { SecretStorage, Status } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { dialog } from '../../app/dialogs.svelte';
  import { report } from '../../app/toasts.svelte';
  import Button from '../../components/Button.svelte';
  import Load from '../../components/Load.svelte';
  import Row from '../../components/Row.svelte';
  import Section from '../../components/Section.svelte';
  import Time from '../../components/Time.svelte';
  import { resetOwner } from '../session/commands';
  import ProviderDialog from '../session/ProviderDialog.svelte';

  const STORAGE: Record<SecretStorage, string> = {
    keyring: 'Kept in this computer’s keyring.',
    files: 'This computer has no keyring, so they are kept in files that only you can read.',
    waiting: 'The keyring is locked or has not answered yet.',
  };

  let { status }: { status: Status } = $props();
  const current = live('session.get');
</script>

<Section title="Account">
  <Load from={current}>
    {#snippet children(session)}
      {const { owner, provider, expires_at } = $derived(session)}
      <div class="card">
        <Row
          title="Signed in as {owner.name}"
          about={provider ? null : 'This computer’s account. No identity is linked.'}
        >
          {#snippet facts()}
            {#if owner.email}<span>{owner.email}</span>{/if}
            {#if owner.issuer}<span>{owner.issuer}</span>{/if}
            {#if expires_at}<span>Session ends <Time at={expires_at} /></span>{/if}
          {/snippet}
          {#snippet actions()}
            <Button onclick={() => dialog.open(ProviderDialog, { session })}>
              {provider ? 'Change provider' : 'Link an identity'}
            </Button>
            {#if provider}<Button onclick={() => report(call('session.logout', {}))}>
                Sign out
              </Button>{/if}
          {/snippet}
        </Row>
        {#if provider}
          <Row
            title="Recovery"
            about="Unlink the identity and revoke every credential. The todos stay."
          >
            {#snippet actions()}<Button onclick={resetOwner.run}>
                {resetOwner.label}
              </Button>{/snippet}
          </Row>
        {/if}
        <Row title="Secrets" about={STORAGE[status.secrets]} />
      </div>
    {/snippet}
  </Load>
</Section>
