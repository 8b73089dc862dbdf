<script lang="ts">
  import type { Outcome, Todo } from '../../api/generated';
  import Code from '../../components/Code.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import Lamp from '../../components/Lamp.svelte';
  import Time from '../../components/Time.svelte';
  import type { Tone } from '../../components/types';
  import { dollars, span } from '../../text/format';

  const OUTCOMES: Record<Outcome | 'running', [string, Tone]> = {
    running: ['is working on it', 'live'],
    completed: ['completed it', 'good'],
    failed: ['failed', 'bad'],
    released: ['gave it back', 'neutral'],
    lapsed: ['let its lease lapse', 'warn'],
    revoked: ['was revoked', 'neutral'],
    stopped: ['was stopped', 'neutral'],
  };

  let { todo }: { todo: Todo } = $props();
</script>

<ol>
  {#each todo.attempts ?? [] as attempt (attempt.number)}
    {const [what, tone] = $derived(OUTCOMES[attempt.outcome ?? 'running'])}
    <li>
      <div class="inline">
        <Lamp {tone} />
        <p class="grow"><strong>{attempt.agent}</strong> {what}</p>
        <div class="measures inline muted small figure">
          {#if attempt.cost_usd != null}<span>{dollars(attempt.cost_usd)}</span>{/if}
          {#if attempt.ended_at}<span>
              {span(Date.parse(attempt.ended_at) - Date.parse(attempt.started_at))}
            </span>{/if}
          <Time at={attempt.started_at} />
        </div>
      </div>
      <div class="more">
        {#if attempt.note}<p class="muted">{attempt.note}</p>{/if}
        {#if attempt.error}<pre class="toned" data-tone="bad">{attempt.error}</pre>{/if}
        {#if attempt.reply}
          <Disclosure summary="Its reply">
            <Code bare label="Reply" text={attempt.reply} />
          </Disclosure>
        {/if}
        {#if attempt.output && attempt.outcome}
          <Disclosure summary="Output">
            <Code bare label="Output" text={attempt.output} />
          </Disclosure>
        {/if}
      </div>
    </li>
  {/each}
</ol>

<style>
  ol {
    padding: 0;
    list-style: none;
  }

  .measures {
    flex: none;
    gap: 14px;
  }

  .more {
    display: grid;
    gap: 4px;
    margin: 2px 0 2px 6px;
    padding-left: 14px;
    border-left: 1px solid transparent;
  }

  li:not(:last-child) .more {
    padding-bottom: 10px;
    border-color: var(--line-strong);
  }
</style>
