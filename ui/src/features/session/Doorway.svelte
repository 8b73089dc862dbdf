<!-- @component The frame of the screens that come before the workspace. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { quit } from '../../app/commands';
  import Button from '../../components/Button.svelte';
  import Logo from '../../components/Logo.svelte';
  import type { Action } from '../../components/types';

  interface Props {
    title: string;
    about: string;
    /** Ways out, besides Quit. */
    exits?: Action[];
    children: Snippet;
  }

  let { title, about, exits = [], children }: Props = $props();
</script>

<main>
  <div class="column stack">
    <header>
      <Logo size={52} />
      <h1>{title}</h1>
      <p class="muted">{about}</p>
    </header>
    {@render children()}
  </div>
  <footer class="inline">
    {#each [...exits, quit] as { label, run } (label)}
      <Button kind="quiet" onclick={run}>{label}</Button>
    {/each}
  </footer>
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
    align-items: center;
    overflow-y: auto;
    height: 100vh;
    padding: 24px 24px 12px;
    /* A panel of unused jacks. */
    background:
      radial-gradient(closest-side, var(--frame) 70%, transparent) center / 1100px 1100px no-repeat,
      radial-gradient(circle, transparent 3px, var(--line) 3.5px 5px, transparent 5.5px) center /
        36px 36px;
  }

  .column {
    width: 600px;
    margin: auto 0;
  }

  header {
    margin-bottom: 10px;
    text-align: center;
  }

  h1 {
    margin: 6px 0 2px;
    font-size: var(--text-title);
    letter-spacing: -0.025em;
  }

  footer {
    margin-top: 16px;
  }
</style>
