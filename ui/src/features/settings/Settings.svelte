<script lang="ts">
  import { live } from '../../api/live.svelte';
  import Load from '../../components/Load.svelte';
  import Page from '../../components/Page.svelte';
  import Account from './Account.svelte';
  import Data from './Data.svelte';
  import General from './General.svelte';
  import Network from './Network.svelte';

  const current = live('status');
  const saved = live('settings.get');
</script>

<Page title="Settings" about={current.data && `Switchboard ${current.data.version}`}>
  <Load from={current}>
    {#snippet children(status)}
      <Load from={saved}>
        {#snippet children(settings)}
          <Account {status} />
          <General {settings} />
          <Network {status} {settings} />
          <Data {status} {settings} />
        {/snippet}
      </Load>
    {/snippet}
  </Load>
</Page>
