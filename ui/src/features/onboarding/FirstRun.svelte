<script lang="ts">
  import { call } from '../../api/client';
  import type { Launcher, Status } from '../../api/generated';
  import { report } from '../../app/toasts.svelte';
  import Doorway from '../session/Doorway.svelte';
  import PickAgent from './PickAgent.svelte';
  import PickOwner from './PickOwner.svelte';
  import SendSample from './SendSample.svelte';

  const STEPS = [
    {
      name: 'Sign in',
      title: 'Welcome to Switchboard',
      about: 'It hands work from your scripts to your AI agents, and their replies back.',
    },
    {
      name: 'Pick an agent',
      title: 'Who should do the work?',
      about: 'Switchboard starts it when a todo arrives, and at no other time.',
    },
    {
      name: 'Send a sample',
      title: 'Put a call through',
      about: 'This takes the same path as work from your scripts.',
    },
  ] as const;

  let { status }: { status: Status } = $props();
  let continued = $state(false);
  let launcher = $state.raw<Launcher>();
  const step = $derived(STEPS[launcher ? 2 : continued ? 1 : 0]);
  const finish = () => report(call('settings.set', { onboarded: true }));
</script>

<Doorway title={step.title} about={step.about} exits={[{ label: 'Skip set-up', run: finish }]}>
  <ol class="inline muted small" aria-label="Steps">
    {#each STEPS as { name } (name)}
      <li class="inline" aria-current={name === step.name && 'step'}>{name}</li>
    {/each}
  </ol>
  {#if launcher}
    <SendSample {launcher} {finish} back={() => (launcher = undefined)} />
  {:else if continued}
    <PickAgent onpicked={(picked) => (launcher = picked)} />
  {:else}
    <PickOwner owner={status.owner} oncontinue={() => (continued = true)} />
  {/if}
</Doorway>

<style>
  ol {
    justify-content: center;
    gap: 24px;
    margin-bottom: 4px;
    padding: 0;
  }

  li::before {
    width: 6px;
    height: 6px;
    border: 2px solid var(--line-strong);
    border-radius: 50%;
    content: '';
  }

  li:has(~ [aria-current='step'])::before {
    border-color: var(--live);
    background: var(--live);
  }

  [aria-current='step'] {
    color: var(--ink);

    &::before {
      border-color: var(--live);
    }
  }
</style>
