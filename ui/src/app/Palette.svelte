<script lang="ts">
  import { Search, SunMoon } from '@lucide/svelte';
  import { Command, computeCommandScore } from 'bits-ui';
  import { call } from '../api/client';
  import type { Status } from '../api/generated';
  import Dialog from '../components/Dialog.svelte';
  import type { Action } from '../components/types';
  import { addLauncher, registerAgent, vendEndpoint } from '../features/agents/commands';
  import { addQueue } from '../features/queues/commands';
  import { addSchedule } from '../features/schedules/commands';
  import { addSender } from '../features/senders/commands';
  import { newTodo } from '../features/todos/commands';
  import { addWebhook } from '../features/webhooks/commands';
  import { serverCommands } from './commands';
  import { dialog } from './dialogs.svelte';
  import { MODIFIER } from './keys';
  import { go, showTodo, showTodos } from './route.svelte';
  import { SCREEN_NAMES, SCREENS } from './screens';
  import { theme, THEMES, type Theme } from './theme.svelte';
  import { report } from './toasts.svelte';

  /** `id` stands in for a label that changes as the owner types. */
  type Entry = Action & { keys?: string; id?: string };

  let { status }: { status: Status } = $props();
  let typed = $state('');

  const entries: Entry[] = $derived([
    { ...newTodo, keys: 'C' },
    ...SCREEN_NAMES.map((name, index) => ({
      label: `Go to ${name}`,
      icon: SCREENS[name].icon,
      keys: `${MODIFIER} ${(index + 1) % 10}`,
      run: () => go(name),
    })),
    ...[vendEndpoint, addLauncher, registerAgent, addSender, addWebhook, addSchedule, addQueue],
    ...Object.entries(THEMES).map(([name, title]) => ({
      label: `Theme: ${title}`,
      icon: SunMoon,
      run: () => (theme.current = name as Theme),
    })),
    ...serverCommands(status),
  ]);

  function lookUp(words: string): Entry {
    const open = () => report(call('runs.resolve', { prefix: words }).then(showTodo));
    return words.startsWith('td_')
      ? { label: `Open ${words}`, icon: Search, run: open }
      : {
          label: `Search todos for “${words}”`,
          icon: Search,
          run: () => showTodos({ search: words }),
        };
  }

  const matches = $derived.by(() => {
    const words = typed.trim();
    if (!words) return entries;
    const scored = entries.map((entry) => ({
      entry,
      score: computeCommandScore(entry.label, words),
    }));
    const close = scored.filter(({ score }) => score > 0.1).sort((a, b) => b.score - a.score);
    return [...close.map(({ entry }) => entry), { ...lookUp(words), id: 'look-up' }];
  });

  function choose(entry: Entry) {
    dialog.close();
    entry.run();
  }
</script>

<Dialog title="Commands" bare>
  <Command.Root class="palette" label="Commands" shouldFilter={false} vimBindings={false} loop>
    <Command.Input placeholder="Type a command, or words to look for" bind:value={typed} />
    <Command.List aria-label="Matches" tabindex={0}>
      <Command.Viewport>
        {#each matches as entry (entry.id ?? entry.label)}
          <Command.Item
            class="inline"
            value={entry.id ?? entry.label}
            onSelect={() => choose(entry)}
          >
            <entry.icon /><span class="grow clipped">{entry.label}</span>
            {#if entry.keys}<kbd>{entry.keys}</kbd>{/if}
          </Command.Item>
        {/each}
      </Command.Viewport>
    </Command.List>
  </Command.Root>
</Dialog>

<style>
  :global {
    .palette {
      input[data-command-input] {
        height: 48px;
        padding: 0 16px;
        border: 0;
        outline: none;
        background: none;
        font-size: var(--text-large);
      }

      [data-command-list] {
        overflow-y: auto;
        max-height: 352px;
        padding: 6px;
        border-top: 1px solid var(--line);
        scroll-padding: 6px;
      }

      [data-command-item] {
        gap: 10px;
        height: 34px;
        padding: 0 10px;
        border-radius: var(--radius-small);
        cursor: pointer;

        svg {
          color: var(--muted);
        }
      }

      [data-selected] {
        background: var(--hover);
      }
    }
  }
</style>
