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

  let endInView = $state(true);

  function watchEnd(end: HTMLElement) {
    const observer = new IntersectionObserver(
      (seen) => (endInView = seen.some((entry) => entry.isIntersecting)),
    );
    observer.observe(end);
    return () => observer.disconnect();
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
  about="A program on this computer asks for this. Approve only if you ran it yourself."
  onescape={() => answer(false)}
>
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
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll to its end) -->
  <div class="terms" tabindex="0">
    <Facts facts={approval.proposal.terms} />
    <div {@attach watchEnd}></div>
  </div>
  <Problem message={task.error} />
  {#snippet footer()}
    <p class="grow muted">
      Denied in <Time at={approval.expires_at} countdown />{behind
        ? ` · ${behind} more waiting`
        : ''}
    </p>
    {#if !endInView}<strong class="toned" data-tone="warn">Scroll to see it all</strong>{/if}
    <Button kind="primary" data-autofocus onclick={() => answer(false)}>Deny</Button>
    <Button waiting={pause.active || task.busy} onclick={() => answer(true)}>Approve</Button>
  {/snippet}
</Dialog>

<style>
  .terms {
    padding: 12px 14px;
    border-radius: var(--radius-small);
    background: var(--warn-wash);
  }
</style>
