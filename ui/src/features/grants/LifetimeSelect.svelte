<script lang="ts">
  import type { HTMLSelectAttributes } from 'svelte/elements';
  import type { Lifetime } from '../../api/generated';
  import Select from '../../components/Select.svelte';
  import { count, DAY, span } from '../../text/format';

  interface Props extends HTMLSelectAttributes {
    value: Lifetime | undefined;
    /** What no limit is called. */
    forever: string;
    /** What no choice is called, where that is one. */
    unset?: string;
  }

  const OFFERED = [1, 7, 30, 90, 365].map((days) => days * DAY);

  let { value = $bindable(), forever, unset, ...rest }: Props = $props();
  const chosen = $derived(typeof value === 'object' ? value.seconds : (value ?? 'unset'));
  // The CLI can have set a length that is not on offer.
  const lengths = $derived(
    typeof chosen === 'number' && !OFFERED.includes(chosen) ? [chosen, ...OFFERED] : OFFERED,
  );
  const options = $derived([
    ...(unset ? [['unset', unset] as const] : []),
    ...lengths.map(
      (seconds) =>
        [seconds, seconds % DAY ? span(seconds * 1000) : count(seconds / DAY, 'day')] as const,
    ),
    ['forever', forever] as const,
  ]);

  function choose(next: typeof chosen) {
    value = next === 'unset' ? undefined : next === 'forever' ? next : { seconds: next };
  }
</script>

<Select {...rest} {options} bind:value={() => chosen, choose} />
