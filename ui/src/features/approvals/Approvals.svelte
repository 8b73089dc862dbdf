<script lang="ts">
  import { live } from '../../api/live.svelte';
  import ApprovalDialog from './ApprovalDialog.svelte';

  const approvals = live('approval.list');
  const waiting = $derived(approvals.data ?? []);
</script>

<!-- One at a time, and each in a dialog of its own, so that an answer cannot land on the next. -->
{#each waiting.slice(0, 1) as approval (approval.id)}
  <ApprovalDialog {approval} behind={waiting.length - 1} />
{/each}
