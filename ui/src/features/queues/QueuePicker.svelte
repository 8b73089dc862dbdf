<!-- @component Queue names, typed or picked. A name that is new makes its queue. -->
<script lang="ts">
  import { live } from '../../api/live.svelte';
  import TextField from '../../components/TextField.svelte';
  import { words } from '../../text/format';

  const OFFERED = 12;

  let {
    label = 'Queues',
    hint,
    required,
    value = $bindable(),
  }: { label?: string; hint?: string; required?: boolean; value: string } = $props();
  const queues = live('queue.list');
  const chosen = $derived(words(value.toLowerCase()));
  const offered = $derived(queues.data?.slice(0, OFFERED) ?? []);

  function toggle(name: string) {
    value = (
      chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]
    ).join(', ');
  }
</script>

<div>
  <TextField
    {label}
    {hint}
    {required}
    placeholder={required ? 'One or more names' : 'None'}
    bind:value
  />
  {#if offered.length}
    <div class="chips" role="group" aria-label="{label}: existing">
      {#each offered as { name } (name)}
        <button
          type="button"
          class="small clipped"
          aria-pressed={chosen.includes(name)}
          onclick={() => toggle(name)}
        >
          {name}
        </button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 5px;
    margin-top: 6px;
  }

  button {
    height: 24px;
    padding: 0 10px;
    border: 1px solid var(--line);
    border-radius: 12px;
    color: var(--muted);

    &[aria-pressed='true'] {
      border-color: transparent;
      background: var(--live-wash);
      color: var(--live);
    }
  }
</style>
