<!-- @component What another machine needs in order to connect. -->
<script lang="ts">
  import type { Elsewhere } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import Code from '../../components/Code.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import Notice from '../../components/Notice.svelte';
  import Problem from '../../components/Problem.svelte';

  let { access }: { access: Elsewhere | null } = $props();
  const details = live('lan.get');
  const verb = (command: string) => command.match(/ switchboard (\w+)/)?.[1] ?? 'it';
</script>

{#if access}
  <Problem message={details.error ?? details.data?.lan?.problem} />
  <Code label="LAN URL" text={access.url} />
  {#each access.commands as text (text)}<Code label="To run {verb(text)} there" {text} />{/each}
  <Code label="Fingerprint" text={access.fingerprint} />
  {#if details.data?.certificate}
    <Disclosure summary="Certificate, for curl --cacert or NODE_EXTRA_CA_CERTS">
      <Code bare label="Certificate" text={details.data.certificate} />
    </Disclosure>
  {/if}
{:else}
  <Notice>
    Only this computer can reach Switchboard. Turn on the LAN in Settings, and this credential will
    work there too.
  </Notice>
{/if}
