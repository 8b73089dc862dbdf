<script lang="ts">
  import { untrack } from 'svelte';
  import { call } from '../../api/client';
  import type { Endpoint, Lifetime, Verb } from '../../api/generated';
  import { dialog } from '../../app/dialogs.svelte';
  import Checks from '../../components/Checks.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import Segments from '../../components/Segments.svelte';
  import { words } from '../../text/format';
  import { USUAL_LIFETIME } from '../grants/credential';
  import CredentialLimits from '../grants/CredentialLimits.svelte';
  import QueuePicker from '../queues/QueuePicker.svelte';
  import AgentField from './AgentField.svelte';
  import EndpointReveal from './EndpointReveal.svelte';

  const MEANINGS: Record<Exclude<Verb, 'dispatch'>, string> = {
    list_todos: 'See the queue',
    get_todo: 'Read a todo',
    claim_next: 'Take the next one',
    claim: 'Take one by id',
    heartbeat: 'Keep its lease',
    complete: 'Reply',
    fail: 'Report a failure',
    release: 'Give one back',
  };
  const PRESET_NAMES = { worker: 'Worker', inOrder: 'Next in line only', observer: 'Read only' };
  type Preset = keyof typeof PRESET_NAMES;
  const PRESETS: Record<Preset, Verb[]> = {
    worker: Object.keys(MEANINGS) as Verb[],
    inOrder: ['get_todo', 'claim_next', 'heartbeat', 'complete', 'fail', 'release'],
    observer: ['list_todos', 'get_todo'],
  };

  const props: { replacing?: Endpoint; agent?: string; queue?: string; expires?: Lifetime } =
    $props();
  const { replacing, ...given } = untrack(() => ({ ...props }));
  let agent = $state(given.agent ?? '');
  let queues = $state(replacing?.queues.join(', ') ?? given.queue ?? '');
  let sendTo = $state(replacing?.send_to.join(', ') ?? '');
  let verbs: Verb[] = $state(
    replacing?.verbs.filter((verb) => verb !== 'dispatch') ?? PRESETS.worker,
  );
  let expires = $state(replacing ? given.expires : USUAL_LIFETIME);
  let rate = $state(replacing?.rate ?? undefined);

  const same = (some: Verb[]) => some.toSorted().join() === verbs.toSorted().join();
  const preset = $derived((Object.keys(PRESETS) as Preset[]).find((name) => same(PRESETS[name])));

  async function submit() {
    const send_to = words(sendTo);
    const granted: Verb[] = send_to.length ? [...verbs, 'dispatch'] : verbs;
    const terms = { queues: words(queues), verbs: granted, send_to, expires, rate };
    const vended = await (replacing
      ? call('endpoint.replace', { slug: replacing.slug, terms })
      : call('endpoint.vend', { agent, terms }));
    dialog.open(EndpointReveal, { vended });
  }
</script>

<FormDialog
  title={replacing ? `Replace the endpoint of ${replacing.agent}` : 'Vend an endpoint'}
  about={replacing &&
    'The old credential stops working at once, and the work that it holds goes back to the queue.'}
  verb={replacing ? 'Replace' : 'Vend'}
  width={600}
  {submit}
>
  {#if !replacing}<AgentField
      placeholder="A new name registers the agent"
      required
      bind:value={agent}
    />{/if}
  <div class="columns">
    <QueuePicker required={!words(sendTo).length} bind:value={queues} />
    <QueuePicker label="May send work to" bind:value={sendTo} />
  </div>
  <Checks legend="Verbs" options={MEANINGS} columns={2} bind:chosen={verbs}>
    <Segments
      label="Preset"
      options={PRESET_NAMES}
      bind:value={() => preset, (name) => name && (verbs = PRESETS[name])}
    />
  </Checks>
  <CredentialLimits unset={replacing && 'As long as before'} bind:expires bind:rate />
</FormDialog>
