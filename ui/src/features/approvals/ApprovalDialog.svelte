<script lang="ts">
  import { call } from '../../api/client';
  import type { Approval } from '../../api/generated';
  import { Task } from '../../app/task.svelte';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Facts from '../../components/Facts.svelte';
  import { Pause } from '../../components/pause.svelte';
  import Problem from '../../components/Problem.svelte';
  import Time from '../../components/Time.svelte';

  let { approval, behind }: { approval: Approval; behind: number } = $props();
  const [asker, ...parents] = $derived(approval.processes);
  const task = new Task();
  const answer = (approve: boolean) =>
    task.run(() => call('approval.answer', { id: approval.id, approve }));

  // This dialog takes the focus from whatever the owner was doing. Approve wakes only after a
  // quiet second, so that typing and clicking meant for another window cannot reach it.
  const pause = new Pause(1000);

  function onkeydown(event: KeyboardEvent) {
    if (pause.active || !['Enter', ' '].includes(event.key)) pause.restart();
  }

  function onpointerdown() {
    if (pause.active) pause.restart();
  }
</script>

<svelte:window
  onkeydowncapture={onkeydown}
  onpointerdowncapture={onpointerdown}
  onfocus={pause.restart}
/>

<Dialog
  urgent
  width={580}
  title={approval.proposal.title}
  about="A program on this computer asks for this. Approve it only if you ran the command yourself."
  onescape={() => answer(false)}
>
  <div class="terms"><Facts facts={approval.proposal.terms} /></div>
  <Facts
    facts={[
      [
        'Asked by',
        asker ? `${asker.name} (process ${asker.pid})` : 'A process that could not be identified',
      ],
      ['Program', asker?.program],
      ['In folder', asker?.folder],
      ['Started from', parents.map(({ name, pid }) => `${name} (${pid})`).join(' ← ')],
    ]}
  />
  <Problem message={task.error} />
  {#snippet footer()}
    <p class="grow muted">
      Denied in <Time at={approval.expires_at} countdown />{behind
        ? ` · ${behind} more waiting`
        : ''}
    </p>
    <Button data-autofocus onclick={() => answer(false)}>Deny</Button>
    <Button kind="primary" waiting={pause.active || task.busy} onclick={() => answer(true)}>
      Approve
    </Button>
  {/snippet}
</Dialog>

<style>
  .terms {
    padding: 12px 14px;
    border-radius: var(--radius-small);
    background: var(--warn-wash);
  }
</style>
