<script lang="ts">
  import { X } from '@lucide/svelte';
  import { live } from '../../api/live.svelte';
  import Badge from '../../components/Badge.svelte';
  import Button from '../../components/Button.svelte';
  import CopyButton from '../../components/CopyButton.svelte';
  import Load from '../../components/Load.svelte';
  import Section from '../../components/Section.svelte';
  import Attempts from './Attempts.svelte';
  import { todoActions } from './commands';
  import Conversation from './Conversation.svelte';
  import { STATUSES } from './status';
  import TodoFacts from './TodoFacts.svelte';

  let { id, close }: { id: string; close: () => void } = $props();
  const detail = live('runs.get', () => ({ id }));
  const actions = $derived(todoActions({ ids: [id] }, 1));

  // In a narrow window this takes the list's place, and with it the row that had the focus.
  function takeLostFocus(body: HTMLElement) {
    const focused = document.activeElement;
    if (focused === document.body || !focused?.getClientRects().length) body.focus();
  }
</script>

<article aria-label="Todo {id}">
  <div class="bar inline">
    {#if detail.data}
      {const status = $derived(STATUSES[detail.data.status])}
      <Badge tone={status.tone}>{status.label}</Badge>
    {/if}
    <code class="muted clipped">{id}</code>
    <CopyButton text={id} what="the id" />
    <span class="grow"></span>
    {#each detail.data?.actions ?? [] as action (action)}
      {const { label, icon, run } = $derived(actions[action])}
      <Button {icon} onclick={run}>{label}</Button>
    {/each}
    <Button kind="quiet" icon={X} label="Close the todo" onclick={close} />
  </div>
  <div class="body" tabindex="-1" {@attach takeLostFocus}>
    <Load from={detail}>
      {#snippet children(todo)}
        <Conversation {todo} />
        {#if todo.attempts?.length}
          <Section title="Attempts"><Attempts {todo} /></Section>
        {/if}
        <Section title="Details"><TodoFacts {todo} /></Section>
      {/snippet}
    </Load>
  </div>
</article>

<style>
  article,
  .body {
    display: flex;
    flex-direction: column;
  }

  .bar {
    flex: none;
    gap: 6px;
    height: 46px;
    padding: 0 14px 0 20px;
    border-bottom: 1px solid var(--line);
  }

  .body {
    position: relative;
    gap: 24px;
    overflow-y: auto;
    padding: 18px 20px 24px;
  }
</style>
