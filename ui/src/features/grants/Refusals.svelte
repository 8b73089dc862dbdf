<script lang="ts">
  import { ShieldX } from '@lucide/svelte';
  import { live } from '../../api/live.svelte';
  import Badge from '../../components/Badge.svelte';
  import Load from '../../components/Load.svelte';
  import Row from '../../components/Row.svelte';
  import Rows from '../../components/Rows.svelte';
  import Section from '../../components/Section.svelte';
  import Time from '../../components/Time.svelte';

  const SHOWN = 10;

  let { routes }: { routes: string[] } = $props();
  const refusals = live('refusal.list');
</script>

<Section title="Recent refusals" about="Since Switchboard started">
  <Load from={refusals}>
    {#snippet children(all)}
      <Rows
        items={all
          .filter(({ route }) => routes.some((start) => route.startsWith(start)))
          .slice(0, SHOWN)}
        empty="Nothing has been turned away."
      >
        {#snippet row({ caller, route, error, message, at })}
          <Row icon={ShieldX} tone="bad" title={caller ?? 'Unknown caller'} about={message}>
            {#snippet badges()}<code class="muted">{route}</code><Badge>{error}</Badge>{/snippet}
            {#snippet actions()}<span class="muted small"><Time {at} /></span>{/snippet}
          </Row>
        {/snippet}
      </Rows>
    {/snippet}
  </Load>
</Section>
