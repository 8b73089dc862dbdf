<!-- @component The cords between two columns. The jacks say the same in words. -->
<script lang="ts">
  import type { Cord, Jack } from './board';

  const ORDER = ['quiet', 'ready', 'busy'];
  const SAG = 9;

  let { cords, left, right, rows }: { cords: Cord[]; left: Jack[]; right: Jack[]; rows: number } =
    $props();
  let width = $state(0);
  let height = $state(0);

  /** Columns are centred on each other. */
  function level(column: Jack[], id: string) {
    const row = column.findIndex((jack) => jack.id === id);
    return row < 0 ? undefined : ((row + 0.5 + (rows - column.length) / 2) * height) / rows;
  }

  const drawn = $derived(
    cords
      .toSorted((a, b) => ORDER.indexOf(a.load) - ORDER.indexOf(b.load))
      .flatMap((cord) => {
        const [start, end] = [level(left, cord.from), level(right, cord.to)];
        if (start === undefined || end === undefined) return [];
        const path = `M0 ${start}C${width / 2} ${start + SAG} ${width / 2} ${end + SAG} ${width} ${end}`;
        return [{ ...cord, start, end, path }];
      }),
  );
</script>

<div bind:clientWidth={width} bind:clientHeight={height}>
  <svg aria-hidden="true">
    {#each drawn as { from, to, load, start, end, path } (`${from} ${to}`)}
      <g class={load}>
        <path d={path} />
        {#if load === 'busy'}<path class="pulse" d={path} />{/if}
        <circle cx="0" cy={start} r="3.5" />
        <circle cx={width} cy={end} r="3.5" />
      </g>
    {/each}
  </svg>
</div>

<style>
  div {
    position: relative;
    margin-top: var(--heading);
    pointer-events: none;
  }

  svg {
    position: absolute;
    overflow: visible;
    width: 100%;
    height: 100%;
    fill: none;
    stroke: var(--line-strong);
    stroke-linecap: round;
    stroke-width: 1.5;
  }

  circle {
    fill: var(--surface);
  }

  .ready,
  .busy {
    stroke: color-mix(in srgb, var(--live) 55%, var(--sunken));
  }

  .busy {
    stroke-width: 2;

    circle {
      fill: var(--live);
      stroke: var(--live);
    }
  }

  .pulse {
    stroke: var(--live);
    stroke-dasharray: 0 18;
    stroke-width: 5;
    animation: flow 0.9s steps(18) infinite;
  }

  @keyframes flow {
    to {
      stroke-dashoffset: -18;
    }
  }
</style>
