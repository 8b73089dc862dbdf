<script lang="ts">
  import type { TodoStatus } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import Load from '../../components/Load.svelte';
  import Turn from './Turn.svelte';

  /** A turn that has ended is not read again, unless a list that gives its `status` disagrees. */
  let { id, status }: { id: string; status?: TodoStatus } = $props();
  const settled = (): boolean =>
    Boolean(detail.data?.finished_at) && detail.data?.status === status;
  const detail = live('runs.get', () => ({ id }), settled);
</script>

<Load from={detail}>
  {#snippet children(todo)}<Turn {todo} />{/snippet}
</Load>
