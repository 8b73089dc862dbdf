<script lang="ts">
  import type { ConnectedClient } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { dialog } from '../../app/dialogs.svelte';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Facts from '../../components/Facts.svelte';
  import Notice from '../../components/Notice.svelte';
  import Reveal from '../../components/Reveal.svelte';

  let { title, connected }: { title: string; connected: ConnectedClient } = $props();
  const { token, token_variable, path, backup } = $derived(connected);
  const endpoints = live('endpoint.list');
  const called = $derived(
    endpoints.data?.find(({ slug }) => slug === connected.slug)?.last_used_at,
  );
</script>

{#snippet outcome()}
  <Facts
    facts={[
      ['Written to', path],
      ['Backup', backup],
    ]}
  />
  <Notice tone={called ? 'good' : 'neutral'}>
    {#if called}
      Its first call has arrived. Ask it to work through its Switchboard todos.
    {:else}
      Waiting for its first call. Start or restart {title}.
    {/if}
  </Notice>
{/snippet}

{#if token && token_variable}
  <Reveal
    title="{title} needs a variable"
    about="Its configuration is in a git work tree, so the credential was kept out of it. Set this variable wherever it starts."
    label={token_variable}
    secret={token}
    children={outcome}
  />
{:else}
  <Dialog title="{title} is set up" children={outcome}>
    {#snippet footer()}<Button kind="primary" onclick={dialog.close}>Done</Button>{/snippet}
  </Dialog>
{/if}
