<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { call } from '../../api/client';
  import type { Session } from '../../api/generated';
  import { dialog } from '../../app/dialogs.svelte';
  import Button from '../../components/Button.svelte';
  import Code from '../../components/Code.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';
  import Select from '../../components/Select.svelte';
  import TextField from '../../components/TextField.svelte';
  import Toggle from '../../components/Toggle.svelte';
  import BrowserWait from './BrowserWait.svelte';
  import { SigningIn } from './signing-in.svelte';

  const DEFAULT_REDIRECT_PORT = 7376;

  let { session, onlinked }: { session: Session; onlinked?: () => void } = $props();
  const linked = untrack(() => session.provider);
  let presetName = $state('');
  let issuer = $state(linked?.issuer ?? '');
  let clientId = $state(linked?.client_id ?? '');
  let secret = $state('');
  let keepSecret = $state(true);
  let port = $state(linked?.redirect_port || DEFAULT_REDIRECT_PORT);

  const preset = $derived(session.presets.find(({ name }) => name === presetName));
  const hasSecret = $derived(
    session.has_client_secret && issuer === linked?.issuer && clientId === linked.client_id,
  );
  const form = $props.id();
  const signingIn = new SigningIn();
  onDestroy(signingIn.cancel);

  function choosePreset(name: string) {
    presetName = name;
    if (preset) issuer = preset.issuer;
  }

  async function link() {
    const provider = {
      issuer: issuer.trim(),
      client_id: clientId.trim(),
      client_secret: secret.trim() || (keepSecret ? undefined : ''),
      redirect_port: port,
    };
    if (!(await signingIn.follow(call('session.link', { provider })))) return;
    onlinked?.();
    dialog.close();
  }
</script>

<Dialog
  title="Sign in with OpenID Connect"
  about={session.signed_in
    ? 'The identity that signs in becomes the owner of everything here.'
    : 'Correct the provider’s settings. Only the owner’s identity can sign in.'}
  width={600}
>
  <form id={form} class="stack" onsubmit={signingIn.task.submit(link)}>
    <Field
      label="Provider"
      hint={preset?.instructions ??
        'Register a native (public) client that uses the authorization code flow with PKCE.'}
    >
      {#snippet children(control)}
        <Select
          {...control}
          data-autofocus
          options={[
            ['', 'Any issuer'],
            ...session.presets.map(({ name }) => [name, name] as const),
          ]}
          bind:value={() => presetName, choosePreset}
        />
      {/snippet}
    </Field>
    <div class="redirect">
      <Code label="Redirect URI" text="http://127.0.0.1:{port ?? ''}/callback" />
      <TextField
        label="Redirect port"
        type="number"
        min="1"
        max="65535"
        required
        bind:value={port}
      />
    </div>
    <TextField label="Issuer" placeholder="https://id.example.com" required bind:value={issuer} />
    <div class="columns">
      <TextField label="Client ID" required bind:value={clientId} />
      <TextField
        label="Client secret"
        type="password"
        placeholder={preset?.needs_secret ? `${preset.name} needs one` : 'Optional'}
        bind:value={secret}
      />
    </div>
    {#if hasSecret && !secret}<Toggle
        labelled
        label="Keep the stored secret"
        bind:checked={keepSecret}
      />{/if}
  </form>
  {#snippet footer()}
    <div class="progress"><BrowserWait {signingIn} /></div>
    {#if !signingIn.attempt}
      <Button onclick={dialog.close}>Cancel</Button>
      <Button kind="primary" type="submit" {form} waiting={signingIn.task.busy}>Sign in</Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .redirect {
    display: grid;
    grid-template-columns: 1fr 110px;
    gap: 14px;

    :global(input[type='number']) {
      height: 36px;
    }
  }

  .progress {
    width: 100%;

    &:not(:has(:global(*))) {
      display: none;
    }
  }
</style>
