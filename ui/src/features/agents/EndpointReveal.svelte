<script lang="ts">
  import type { VendedEndpoint } from '../../api/generated';
  import Code from '../../components/Code.svelte';
  import Reveal from '../../components/Reveal.svelte';
  import Segments from '../../components/Segments.svelte';
  import { json } from '../../text/format';
  import LanAccess from '../grants/LanAccess.svelte';

  const USES = { config: 'MCP client', shared: 'Safe to commit', lan: 'Another machine' };

  let { vended }: { vended: VendedEndpoint } = $props();
  let use: keyof typeof USES = $state('config');
</script>

<Reveal
  title="The endpoint of {vended.agent}"
  about={vended.summary}
  label="Credential"
  secret={vended.token}
>
  <Segments label="Where it will be used" options={USES} bind:value={use} />
  {#if use === 'config'}
    <Code label="URL" text={vended.url} />
    <Code label=".mcp.json" text={json(vended.mcp_json)} />
  {:else if use === 'shared'}
    <Code label="In the client’s environment" text="{vended.token_variable}={vended.token}" />
    <Code label=".mcp.json" text={json(vended.mcp_json_env)} />
  {:else}
    <LanAccess access={vended.lan} />
  {/if}
</Reveal>
