<!-- @component What another machine needs in order to use a credential. -->
<script lang="ts">
  import type { Lan } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import Code from '../../components/Code.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import Load from '../../components/Load.svelte';
  import Notice from '../../components/Notice.svelte';

  interface Props {
    /** The loopback URL whose path is wanted on the LAN. */
    url?: string;
    commands?: (lan: Lan, url: string) => Record<string, string>;
  }

  let { url, commands }: Props = $props();
  const details = live('lan.get');
</script>

<Load from={details}>
  {#snippet children({ lan, certificate })}
    {#if lan}
      {const remote = $derived(lan.url + (url ? new URL(url).pathname : ''))}
      {#if lan.problem}<Notice tone="warn">{lan.problem}</Notice>{/if}
      <Code label="LAN URL" text={remote} />
      {#each Object.entries(commands?.(lan, remote) ?? {}) as [label, text] (label)}
        <Code {label} {text} />
      {/each}
      <Code label="Fingerprint" text={lan.fingerprint} />
      {#if certificate}
        <Disclosure summary="Certificate, for curl --cacert or NODE_EXTRA_CA_CERTS">
          <Code bare label="Certificate" text={certificate} />
        </Disclosure>
      {/if}
    {:else}
      <Notice>
        Only this computer can reach Switchboard. Turn on the LAN in Settings, and this credential
        will work there too.
      </Notice>
    {/if}
  {/snippet}
</Load>
