<script lang="ts">
  import type { AddedSender } from '../../api/generated';
  import Code from '../../components/Code.svelte';
  import Reveal from '../../components/Reveal.svelte';
  import Segments from '../../components/Segments.svelte';
  import LanAccess from '../grants/LanAccess.svelte';
  import { LANGUAGES, snippets, type Language } from './snippets';

  let { added }: { added: AddedSender } = $props();
  let use: Language | 'lan' = $state('curl');
  const programs = $derived({ ...snippets(added.url, '/sb ping', added.token), curl: added.curl });
</script>

<Reveal
  title="The token of {added.subject}"
  about={added.summary}
  label="Token"
  secret={added.token}
>
  <Segments
    label="Where it will be used"
    options={{ ...LANGUAGES, lan: 'Another machine' }}
    bind:value={use}
  />
  {#if use === 'lan'}
    <LanAccess access={added.lan} />
  {:else}
    <Code bare label="{LANGUAGES[use]} snippet" text={programs[use]} />
    <p class="muted">
      Switchboard itself answers this with “pong”. Any other text goes to an agent.
    </p>
  {/if}
</Reveal>
