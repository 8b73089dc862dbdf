<script lang="ts">
  import type { Status } from '../api/generated';
  import { live } from '../api/live.svelte';
  import FirstRun from '../features/onboarding/FirstRun.svelte';
  import Workspace from './Workspace.svelte';

  let { status }: { status: Status } = $props();
  const settings = live('settings.get');
</script>

<!-- When the store cannot be read, the workspace is where the owner finds out why. -->
{#if settings.data?.onboarded === false}
  <FirstRun {status} />
{:else if settings.data ?? settings.error}
  <Workspace {status} />
{/if}
