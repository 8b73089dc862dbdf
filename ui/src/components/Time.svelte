<script lang="ts">
  import { now } from '../app/clock';
  import { moment, relative, span } from '../text/format';

  /** A countdown shows the seconds left. */
  let { at, countdown }: { at: string; countdown?: boolean } = $props();

  const left = $derived(Math.ceil((Date.parse(at) - now()) / 1000) * 1000);
  const text = $derived(countdown ? (left > 0 ? span(left) : '0s') : relative(at, now()));
</script>

<time class="figure" datetime={at} title={moment(at)}>{text}</time>
