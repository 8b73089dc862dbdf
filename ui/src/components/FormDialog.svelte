<!-- @component A dialog that stays open, with what was typed, until its submission succeeds. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { dialog } from '../app/dialogs.svelte';
  import { Task } from '../app/task.svelte';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
  import Problem from './Problem.svelte';

  interface Props {
    title: string;
    about?: string;
    verb: string;
    /** The verb destroys something, so Cancel has the focus. */
    danger?: boolean;
    width?: number;
    submit: () => Promise<unknown>;
    children?: Snippet;
  }

  let { verb, danger, submit, children, ...frame }: Props = $props();
  const form = $props.id();
  const task = new Task();

  async function finish() {
    const asking = dialog.current;
    await submit();
    // The submission may have opened the next dialog.
    if (dialog.current === asking) dialog.close();
  }
</script>

{#snippet fields()}
  <form id={form} class="stack" onsubmit={task.submit(finish)}>{@render children?.()}</form>
{/snippet}

<Dialog {...frame} children={children && fields}>
  {#snippet footer()}
    {#if !children}{@render fields()}{/if}
    {#if task.error}<div class="problem"><Problem message={task.error} /></div>{/if}
    <Button onclick={dialog.close} data-autofocus={danger || undefined}>Cancel</Button>
    <Button type="submit" {form} kind={danger ? 'danger' : 'primary'} waiting={task.busy}>
      {verb}
    </Button>
  {/snippet}
</Dialog>

<style>
  .problem {
    width: 100%;
    margin-bottom: 4px;
  }
</style>
