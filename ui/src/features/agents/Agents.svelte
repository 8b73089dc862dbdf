<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Page from '../../components/Page.svelte';
  import Refusals from '../grants/Refusals.svelte';
  import Clients from './Clients.svelte';
  import { addLauncher, registerAgent, vendEndpoint } from './commands';
  import Endpoints from './Endpoints.svelte';
  import Launchers from './Launchers.svelte';
  import Roster from './Roster.svelte';
</script>

<Page title="Agents" action={vendEndpoint}>
  {#snippet tools()}
    {#each [registerAgent, addLauncher] as { label, icon, run } (label)}
      <Button {icon} onclick={run}>{label}</Button>
    {/each}
  {/snippet}
  <Endpoints />
  <Launchers />
  <Clients />
  <Roster />
  <Refusals routes={['/mcp']} />
</Page>
