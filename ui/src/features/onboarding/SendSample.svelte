<script lang="ts">
  import { Send } from '@lucide/svelte';
  import { quote } from 'shlex';
  import { call } from '../../api/client';
  import type { Launcher } from '../../api/generated';
  import { Task } from '../../app/task.svelte';
  import { report } from '../../app/toasts.svelte';
  import Button from '../../components/Button.svelte';
  import Code from '../../components/Code.svelte';
  import Problem from '../../components/Problem.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import { send } from '../todos/send';
  import LiveTurn from '../todos/LiveTurn.svelte';

  let { launcher, finish, back }: { launcher: Launcher; finish: () => void; back: () => void } =
    $props();
  const channel = $derived(launcher.queues[0] ?? 'default');
  let text = $state('Say hello to Switchboard in one sentence.');
  let id = $state<string>();
  const task = new Task();

  async function sendSample() {
    id = await send({ text, channel });
  }

  // For an agent that turns out not to work, such as one that is not signed in.
  async function pickAnother() {
    if (id) await call('runs.stop', { id, mode: 'hard' });
    await call('launcher.remove', { agent: launcher.agent });
    back();
  }
</script>

{#snippet another()}
  <Button kind="quiet" onclick={() => report(pickAnother())}>Pick another agent</Button>
{/snippet}

{#if id}
  <div class="card stack"><LiveTurn {id} /></div>
  <Code
    label="Next, try it from a terminal"
    text="git diff | switchboard send --channel {quote(channel)} 'Review this'"
  />
  <div class="end inline">
    {@render another()}<Button kind="primary" onclick={finish}>Open Switchboard</Button>
  </div>
{:else}
  <form class="card stack" onsubmit={task.submit(sendSample)}>
    <TextArea
      label="Sample"
      hint="For {launcher.agent}, through the queue {channel}."
      required
      bind:value={text}
    />
    <Problem message={task.error} />
    <div class="end inline">
      {@render another()}<Button kind="primary" type="submit" icon={Send} waiting={task.busy}>
        Send sample
      </Button>
    </div>
  </form>
{/if}

<style>
  .card {
    padding: 16px;
  }

  .end {
    align-self: flex-end;
  }
</style>
