<script lang="ts">
  import { CircleAlert, CircleCheck, X } from '@lucide/svelte';
  import Button from '../components/Button.svelte';
  import Sentence from '../components/Sentence.svelte';
  import { toasts } from './toasts.svelte';
</script>

<div class="toasts" aria-live="polite">
  {#each toasts.all as { id, message, failed } (id)}
    <div class="card inline" data-tone={failed ? 'bad' : 'good'} role={failed ? 'alert' : 'status'}>
      {#if failed}<CircleAlert class="toned" />{:else}<CircleCheck class="toned" />{/if}
      <p class="grow"><Sentence text={message} /></p>
      <Button kind="quiet" icon={X} label="Dismiss" onclick={() => toasts.dismiss(id)} />
    </div>
  {/each}
</div>

<style>
  .toasts {
    position: fixed;
    bottom: 20px;
    left: 20px;
    z-index: var(--layer-toast);
    display: grid;
    justify-items: start;
    gap: 8px;
    max-width: 420px;
  }

  .card {
    padding: 4px 4px 4px 12px;
    box-shadow: var(--floating);
  }

  p {
    padding: 5px 0;
  }
</style>
