<!-- @component Stacked bars over time. Pointing at one puts its figures in the caption. -->
<script lang="ts">
  import type { Bucket } from '../../api/generated';
  import type { Tone } from '../../components/types';

  interface Props {
    title: string;
    figure: string;
    remark: string;
    buckets: Bucket[];
    /** From the bottom up. */
    bars: (bucket: Bucket) => Partial<Record<Tone, number>>;
    describe: (bucket: Bucket) => string;
  }

  const times = new Intl.DateTimeFormat(undefined, {
    weekday: 'short',
    hour: 'numeric',
    minute: '2-digit',
  });
  const when = (bucket?: Bucket) => bucket && times.format(new Date(bucket.start));

  let { title, figure, remark, buckets, bars, describe }: Props = $props();
  let pointedAt = $state(-1);
  const pointed = $derived(buckets[pointedAt]);
  const stacks = $derived(
    buckets.map((bucket) => Object.entries(bars(bucket)).filter(([, size]) => size)),
  );
  const tallest = $derived(
    Math.max(...stacks.map((stack) => stack.reduce((sum, [, size]) => sum + size, 0))),
  );
</script>

<figure class="card" aria-label={title}>
  <figcaption>
    <span class="muted small">{title}</span>
    <div class="inline">
      <strong class="figure grow">{figure}</strong><span class="muted small clipped">{remark}</span>
    </div>
  </figcaption>
  <ol onpointerleave={() => (pointedAt = -1)}>
    {#each buckets as bucket, index (index)}
      <li onpointerenter={() => (pointedAt = index)}>
        <span class="unseen">{when(bucket)}: {describe(bucket)}</span>
        {#each stacks[index] ?? [] as [tone, size] (tone)}
          <i data-tone={tone} style:height="{(100 * size) / tallest}%"></i>
        {/each}
      </li>
    {/each}
  </ol>
  <div class="inline muted small" aria-hidden="true">
    <span class="grow figure">{when(pointed ?? buckets[0])}</span>
    <span class="clipped">{pointed ? describe(pointed) : 'Now'}</span>
  </div>
</figure>

<style>
  figure {
    padding: 12px 16px 8px;
  }

  strong {
    flex-basis: auto;
    flex-shrink: 0;
    font-size: var(--text-large);
  }

  ol {
    display: flex;
    height: 72px;
    margin: 10px 0 6px;
    padding: 0;
    border-bottom: 1px solid var(--line);
  }

  li {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column-reverse;
    gap: 1px;
    padding: 0 1.5px;

    &:hover {
      background: var(--hover);
    }
  }

  i {
    min-height: 2px;
    background: var(--tone);
    opacity: 0.8;

    &:last-child {
      border-radius: 2px 2px 0 0;
    }

    &[data-tone='neutral'] {
      opacity: 0.5;
    }
  }
</style>
