<script lang="ts">
  import { live } from '../../api/live.svelte';
  import { pauseOrResumeAll } from '../../app/commands';
  import Button from '../../components/Button.svelte';
  import Load from '../../components/Load.svelte';
  import Page from '../../components/Page.svelte';
  import Section from '../../components/Section.svelte';
  import Segments from '../../components/Segments.svelte';
  import { newTodo } from '../todos/commands';
  import Charts from './Charts.svelte';
  import NeedsYou from './NeedsYou.svelte';
  import PatchBoard from './PatchBoard.svelte';

  const PERIOD_NAMES = { hour: 'Hour', day: 'Day', week: 'Week' };
  const PERIODS = {
    hour: { bucket_minutes: 2, buckets: 30 },
    day: { bucket_minutes: 60, buckets: 24 },
    week: { bucket_minutes: 360, buckets: 28 },
  };

  let period: keyof typeof PERIODS = $state('day');
  const status = live('status');
  const recent = live('activity', () => PERIODS[period]);
</script>

<!-- Time passing is not a change, so the charts catch up when the owner comes back. -->
<svelte:window onfocus={recent.reload} />

<Page title="Overview" about={status.data?.headline} action={newTodo}>
  {#snippet tools()}
    {#if status.data}
      {const { label, icon, run } = $derived(pauseOrResumeAll(status.data))}
      <Button {icon} onclick={run}>{label}</Button>
    {/if}
  {/snippet}
  <NeedsYou />
  <Load from={recent}>
    {#snippet children(activity)}
      <PatchBoard {activity} />
      <Section title="The last {period}">
        {#snippet tools()}<Segments
            label="Period"
            options={PERIOD_NAMES}
            bind:value={period}
          />{/snippet}
        <Charts buckets={activity.buckets} />
      </Section>
    {/snippet}
  </Load>
</Page>
