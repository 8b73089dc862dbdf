<script lang="ts">
  import { call } from '../../api/client';
  import { live } from '../../api/live.svelte';
  import { toasts } from '../../app/toasts.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import TextField from '../../components/TextField.svelte';
  import Toggle from '../../components/Toggle.svelte';
  import { list } from '../../text/format';

  const details = live('lan.get');
  const addresses = $derived(details.data?.addresses ?? []);
  const typed = $state({ address: '', certificate: '', key: '' });

  let renew = $state(false);

  async function submit() {
    const before = details.data?.certificate;
    await call('lan.on', {
      address: typed.address.trim(),
      certificate: typed.certificate.trim() || undefined,
      key: typed.key.trim() || undefined,
      new_certificate: renew,
    });
    if (before && before !== (await call('lan.get', {})).certificate) {
      toasts.say('The certificate is new, so other machines need its fingerprint.');
    }
  }
</script>

<FormDialog
  title="Listen on the LAN"
  about="The same routes under the same rules: every caller still needs a credential."
  verb="Turn on"
  {submit}
>
  <TextField
    label="Address"
    hint="With or without :port.{addresses.length ? ` This computer has ${list(addresses)}.` : ''}"
    suggestions={addresses}
    required
    bind:value={typed.address}
  />
  {#if details.data?.certificate}<Toggle
      labelled
      label="Make a new certificate"
      bind:checked={renew}
    />{/if}
  <Disclosure summary="Use my own certificate">
    <TextArea label="Certificate chain (PEM)" spellcheck="false" bind:value={typed.certificate} />
    <TextArea label="Private key (PEM)" spellcheck="false" bind:value={typed.key} />
  </Disclosure>
</FormDialog>
