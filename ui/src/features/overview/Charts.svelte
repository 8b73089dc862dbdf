<script lang="ts">
  import type { Bucket } from '../../api/generated';
  import { number, span } from '../../text/format';
  import Chart from './Chart.svelte';

  let { buckets }: { buckets: Bucket[] } = $props();
  const total = (field: 'received' | 'completed' | 'failed') =>
    buckets.reduce((sum, bucket) => sum + bucket[field], 0);
  const waits = $derived(buckets.flatMap(({ wait_ms }) => wait_ms ?? []));
  const latest = $derived(waits.at(-1));
</script>

<div class="columns">
  <Chart
    title="Throughput"
    figure="{number(total('completed'))} completed"
    remark="{number(total('received'))} received, {number(total('failed'))} failed"
    {buckets}
    bars={({ completed, failed }) => ({ live: completed, bad: failed })}
    describe={({ received, completed, failed }) =>
      `${number(received)} received, ${number(completed)} completed, ${number(failed)} failed`}
  />
  <Chart
    title="Wait for an agent"
    figure={latest === undefined ? 'Nothing claimed' : `${span(latest)} lately`}
    remark={latest === undefined ? '' : `${span(Math.max(...waits))} in the slowest period`}
    {buckets}
    bars={({ wait_ms }) => ({ neutral: wait_ms ?? 0 })}
    describe={({ wait_ms }) =>
      wait_ms === null ? 'Nothing claimed' : `${span(wait_ms)} on average`}
  />
</div>
