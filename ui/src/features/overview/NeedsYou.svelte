<script lang="ts">
  import type { Cause } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import Button from '../../components/Button.svelte';
  import Lamp from '../../components/Lamp.svelte';
  import Problem from '../../components/Problem.svelte';
  import Section from '../../components/Section.svelte';
  import { fixes } from './fixes';

  const AT_FIRST = 4;

  const attention = live('attention.list');
  const all = $derived(attention.data ?? []);
  let expanded = $state(false);
  const key = (cause: Cause) => JSON.stringify({ ...cause, count: undefined });
</script>

<Problem message={attention.error} />
{#if all.length}
  <Section title="Needs you">
    {#snippet tools()}
      {#if all.length > AT_FIRST}
        <Button kind="quiet" onclick={() => (expanded = !expanded)}>
          {expanded ? 'Show fewer' : `Show all ${all.length}`}
        </Button>
      {/if}
    {/snippet}
    <ul class="card">
      {#each expanded ? all : all.slice(0, AT_FIRST) as { message, cause } (key(cause))}
        {const actions = $derived(fixes(cause))}
        <li class="inline">
          <Lamp tone={['failed', 'storage'].includes(cause.kind) ? 'bad' : 'warn'} />
          <p class="grow">{message}</p>
          {#each actions as { label, run }, index (index)}
            <Button kind={index === actions.length - 1 ? 'plain' : 'quiet'} onclick={run}>
              {label}
            </Button>
          {/each}
        </li>
      {/each}
    </ul>
  </Section>
{/if}

<style>
  ul {
    padding: 0;
  }

  li {
    gap: 2px;
    padding: 6px 8px 6px 14px;

    + li {
      border-top: 1px solid var(--line);
    }
  }

  p {
    margin: 0 8px;
  }
</style>
