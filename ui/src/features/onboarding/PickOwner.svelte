<script lang="ts">
  import { KeyRound, Laptop } from '@lucide/svelte';
  import type { Owner } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { dialog } from '../../app/dialogs.svelte';
  import Button from '../../components/Button.svelte';
  import Load from '../../components/Load.svelte';
  import ProviderDialog from '../session/ProviderDialog.svelte';

  let { owner, oncontinue }: { owner: Owner; oncontinue: () => void } = $props();
  const current = live('session.get');
</script>

<div class="columns">
  <div class="card">
    <Laptop />
    <h2>{owner.issuer ? 'You are signed in' : 'This computer’s account'}</h2>
    <p class="muted grow">
      {owner.issuer ?? 'No provider and no network. You can link an identity later.'}
    </p>
    <Button kind="primary" onclick={oncontinue}>
      <span class="clipped">Continue as {owner.name}</span>
    </Button>
  </div>
  <div class="card">
    <KeyRound />
    <h2>OpenID Connect</h2>
    <p class="muted grow">Google, Microsoft Entra, Okta, Keycloak or any other issuer.</p>
    <Load from={current}>
      {#snippet children(session)}
        <Button onclick={() => dialog.open(ProviderDialog, { session, onlinked: oncontinue })}>
          Sign in with a provider
        </Button>
      {/snippet}
    </Load>
  </div>
</div>

<style>
  .card {
    display: flex;
    flex-direction: column;
    padding: 20px;
  }

  h2 {
    margin-top: 12px;
  }

  p {
    margin: 2px 0 18px;
  }
</style>
