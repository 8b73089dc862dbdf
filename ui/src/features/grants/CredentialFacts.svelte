<script lang="ts">
  import Time from '../../components/Time.svelte';
  import type { Credential } from './credential';

  let { credential }: { credential: Credential } = $props();
  const { prefix, state, last_used_at, expires_at, ended_at } = $derived(credential);
  const end = $derived(ended_at ?? expires_at);
</script>

<code>{prefix}…</code>
<span>
  {#if last_used_at}Used <Time at={last_used_at} />{:else}Never used{/if}
</span>
<span>
  {#if end}
    {{ active: 'Expires', revoked: 'Revoked', expired: 'Expired' }[state]}
    <Time at={end} />
  {:else}
    No expiry
  {/if}
</span>
