<script lang="ts">
  import { Bot, SquareTerminal } from '@lucide/svelte';
  import { call } from '../../api/client';
  import type { AddLauncher, Launcher } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { onWindows } from '../../app/keys';
  import { Task } from '../../app/task.svelte';
  import Button from '../../components/Button.svelte';
  import Load from '../../components/Load.svelte';
  import Problem from '../../components/Problem.svelte';
  import Row from '../../components/Row.svelte';

  // On a queue of its own, so that it never answers real work.
  const PLAIN: AddLauncher = {
    agent: 'shout',
    queues: ['sample'],
    options: {
      command: onWindows
        ? ['powershell', '-NoProfile', '-Command', '[Console]::In.ReadToEnd().ToUpper()']
        : ['tr', 'a-z', 'A-Z'],
    },
  };

  let { onpicked }: { onpicked: (launcher: Launcher) => void } = $props();
  const presets = live('launcher.presets');
  const task = new Task();

  // A first run that was left half done has its launcher already.
  const pick = (wanted: AddLauncher) =>
    task.run(async () => {
      const existing = (await call('launcher.list', {})).find(
        ({ agent }) => agent === wanted.agent,
      );
      onpicked(existing ?? (await call('launcher.add', wanted)));
    });
</script>

<Load from={presets}>
  {#snippet children(all)}
    <div class="card">
      {#each all as { name, title, program } (name)}
        <Row
          icon={Bot}
          tone={program ? 'live' : 'neutral'}
          {title}
          about={program
            ? 'Installed. It starts in an empty folder, and cannot change files.'
            : 'Not installed'}
        >
          {#snippet actions()}
            {#if program}
              <Button
                kind="primary"
                waiting={task.busy}
                onclick={() =>
                  pick({ agent: name, queues: ['default'], options: { preset: name } })}
              >
                Use {title}
              </Button>
            {/if}
          {/snippet}
        </Row>
      {/each}
      <Row
        icon={SquareTerminal}
        tone="live"
        title="A plain command"
        about="No AI needed: it repeats the text in capitals."
      >
        {#snippet actions()}
          <Button
            kind={all.some(({ program }) => program) ? 'plain' : 'primary'}
            waiting={task.busy}
            onclick={() => pick(PLAIN)}
          >
            Use a plain command
          </Button>
        {/snippet}
      </Row>
    </div>
  {/snippet}
</Load>
<Problem message={task.error} />
