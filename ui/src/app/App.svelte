<script lang="ts">
  import { live } from '../api/live.svelte';
  import Load from '../components/Load.svelte';
  import Approvals from '../features/approvals/Approvals.svelte';
  import SignIn from '../features/session/SignIn.svelte';
  import { dialog } from './dialogs.svelte';
  import { isTextField } from './keys';
  import SignedIn from './SignedIn.svelte';
  import { theme } from './theme.svelte';
  import Toasts from './Toasts.svelte';

  const status = live('status');
  const signedIn = $derived(status.data?.signed_in);

  $effect(() => {
    document.documentElement.dataset.theme = theme.current;
  });

  // What was opened while signed in must not outstay the session.
  $effect(() => {
    if (!signedIn) dialog.close();
  });

  // Away from text, the webview's menu offers only Back and Reload.
  function limitContextMenu(event: MouseEvent) {
    if (!isTextField(event.target) && getSelection()?.isCollapsed) event.preventDefault();
  }
</script>

<svelte:window oncontextmenu={limitContextMenu} />

<!-- Once there is a status, one failed read must not take the whole window away. -->
{#if !status.data}
  <Load from={status}><p>Starting…</p></Load>
{:else if signedIn}
  <SignedIn status={status.data} />
{:else}
  <SignIn />
{/if}

{#key dialog.current}
  {#if dialog.current}
    {const { View, props } = dialog.current}
    <View {...props} />
  {/if}
{/key}
<Approvals />
<Toasts />
