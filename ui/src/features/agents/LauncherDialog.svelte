<script lang="ts">
  import { FolderOpen } from '@lucide/svelte';
  import { join, split } from 'shlex';
  import { untrack } from 'svelte';
  import { call, messageOf, shell } from '../../api/client';
  import type { Preset } from '../../api/generated';
  import { live } from '../../api/live.svelte';
  import { report } from '../../app/toasts.svelte';
  import Button from '../../components/Button.svelte';
  import Code from '../../components/Code.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import DurationField from '../../components/DurationField.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import Problem from '../../components/Problem.svelte';
  import Segments from '../../components/Segments.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import TextField from '../../components/TextField.svelte';
  import Toggle from '../../components/Toggle.svelte';
  import { MINUTE, words } from '../../text/format';
  import QueuePicker from '../queues/QueuePicker.svelte';
  import AgentField from './AgentField.svelte';

  const CUSTOM = 'custom';

  let { queue = '' }: { queue?: string } = $props();
  const presets = live('launcher.presets');
  const offered = $derived(presets.data ?? []);
  let kind = $derived(offered.find(({ program }) => program)?.name ?? CUSTOM);
  const preset = $derived(offered.find(({ name }) => name === kind));

  let agent = $state('');
  let queues = $state(untrack(() => queue));
  let typed = $state('');
  /** The preset that a custom command began as, which says how to read its answer. */
  let like = $state.raw<Preset>();
  let dir = $state('');
  let readAlike = $state(true);
  let edit = $state(false);
  const bounds = $state({ concurrency: 1, timeout: 30 * MINUTE, per_day: 100 });

  const exact = $derived.by(() => {
    const [name = '', ...flags] = (edit ? preset?.edit_command : preset?.command) ?? [];
    return join([preset?.program ?? name, ...flags]);
  });

  function customise() {
    typed = exact;
    like = preset;
    kind = CUSTOM;
  }

  function command() {
    try {
      return split(typed);
    } catch (cause) {
      throw new Error(`The command’s quotes do not pair up: ${messageOf(cause)}`, { cause });
    }
  }

  const submit = async () =>
    call('launcher.add', {
      agent: agent.trim() || kind,
      queues: words(queues),
      options: {
        ...bounds,
        ...(preset
          ? { preset: preset.name, edit }
          : { command: command(), like: readAlike ? like?.name : undefined }),
        dir: dir.trim() || undefined,
      },
    });

  async function browse() {
    dir = (await shell.chooseFolder()) ?? dir;
  }
</script>

<FormDialog
  title="Add a launcher"
  about="The todo’s text is the command’s input, and what it prints is the reply."
  verb="Add"
  width={620}
  {submit}
>
  <div class="columns">
    <AgentField
      placeholder={preset?.name ?? 'A name for it'}
      required={!preset}
      bind:value={agent}
    />
    <QueuePicker required bind:value={queues} />
  </div>
  <Segments
    label="Program"
    options={Object.fromEntries([
      ...offered.map(({ name, title }) => [name, title]),
      [CUSTOM, 'Custom command'],
    ])}
    bind:value={kind}
  />
  <Problem message={presets.error} />
  {#if preset}
    {#if !preset.program}<Notice tone="warn">
        {preset.title} was not found on this computer.
      </Notice>{/if}
    <Code bare label="Exact command" text={exact} />
    <div class="inline">
      <div class="grow"><Toggle labelled label="Let it change files" bind:checked={edit} /></div>
      <Button onclick={customise}>Customise</Button>
    </div>
  {:else}
    <TextArea
      label="Command"
      hint="Quote arguments as in a shell. No shell runs it, so pipes and variables mean nothing."
      placeholder="./review.sh --strict"
      spellcheck="false"
      rows={2}
      required
      bind:value={typed}
    />
    {#if like}<Toggle
        labelled
        label="Read its answer as that of {like.title}"
        bind:checked={readAlike}
      />{/if}
  {/if}
  <div class="folder">
    <TextField label="Folder" placeholder="An empty folder" bind:value={dir} />
    <Button icon={FolderOpen} label="Choose a folder" onclick={() => report(browse())} />
  </div>
  <Disclosure summary="Limits">
    <div class="columns">
      <TextField label="At a time" type="number" min="1" required bind:value={bounds.concurrency} />
      <DurationField label="Timeout" bind:seconds={bounds.timeout} />
      <TextField
        label="Launches a day"
        type="number"
        min="1"
        required
        bind:value={bounds.per_day}
      />
    </div>
  </Disclosure>
</FormDialog>

<style>
  .folder {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: end;
    gap: 6px;
  }
</style>
