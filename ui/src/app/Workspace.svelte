<script lang="ts">
  import type { Status } from '../api/generated';
  import Problem from '../components/Problem.svelte';
  import { messageOf } from '../api/client';
  import { quit } from './commands';
  import { newTodo } from '../features/todos/commands';
  import { dialogIsOpen, plainKey, withModifier } from './keys';
  import Palette from './Palette.svelte';
  import { go, route } from './route.svelte';
  import { SCREEN_NAMES, SCREENS } from './screens';
  import Sidebar from './Sidebar.svelte';
  import { dialog } from './dialogs.svelte';

  let { status }: { status: Status } = $props();
  const { View } = $derived(SCREENS[route.screen]);
  const openPalette = () => dialog.open(Palette, { status });

  function shortcut(event: KeyboardEvent) {
    if (plainKey(event) === 'c') return newTodo.run;
    if (!withModifier(event) || event.altKey || dialogIsOpen()) return;
    const screen = /^\d$/.test(event.key) && SCREEN_NAMES.at(Number(event.key) - 1);
    if (screen) return () => go(screen);
    return { k: openPalette, q: quit.run }[event.key];
  }

  function onkeydown(event: KeyboardEvent) {
    const run = shortcut(event);
    if (!run) return;
    event.preventDefault();
    run();
  }
</script>

<svelte:window {onkeydown} />

<div class="workspace">
  <Sidebar {status} {openPalette} />
  <main>
    {#key route.screen}
      <svelte:boundary>
        <View />
        {#snippet failed(thrown)}
          <Problem message="This screen could not be drawn: {messageOf(thrown)}" />
        {/snippet}
      </svelte:boundary>
    {/key}
  </main>
</div>

<style>
  .workspace {
    display: grid;
    grid-template: 100vh / 208px 1fr;
  }

  main {
    display: flex;
    flex-direction: column;
    overflow: hidden;
    margin: 8px 8px 8px 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--canvas);
  }
</style>
