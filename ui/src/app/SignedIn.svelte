<script lang="ts">
  import type { Status } from '../api/generated';
  import { live } from '../api/live.svelte';
  import Load from '../components/Load.svelte';
  import FirstRun from '../features/onboarding/FirstRun.svelte';
  import Workspace from './Workspace.svelte';

  let { status }: { status: Status } = $props();
  const settings = live('settings.get');
</script>

<Load from={settings}>
  {#snippet children({ onboarded })}
    {#if onboarded}<Workspace {status} />{:else}<FirstRun {status} />{/if}
  {/snippet}
</Load>
