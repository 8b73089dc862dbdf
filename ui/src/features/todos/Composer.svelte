<script lang="ts" module>
  // The draft outlives the dialog, so that Escape loses nothing.
  const draft = $state({ text: '', channel: '', thread: '', priority: 0, schema: '' });
</script>

<script lang="ts">
  import { messageOf } from '../../api/client';
  import { MODIFIER } from '../../app/keys';
  import { showTodo } from '../../app/route.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import TextField from '../../components/TextField.svelte';
  import QueueField from '../queues/QueueField.svelte';
  import { send } from './send';

  const hadSchema = draft.schema !== '';

  function readSchema(): unknown {
    try {
      return draft.schema.trim() ? JSON.parse(draft.schema) : undefined;
    } catch (cause) {
      throw new Error(`The reply schema is not JSON: ${messageOf(cause)}`, { cause });
    }
  }

  async function submit() {
    const id = await send({ ...draft, schema: readSchema() });
    Object.assign(draft, { text: '', thread: '', priority: 0, schema: '' });
    if (id) showTodo(id);
  }
</script>

<FormDialog title="New todo" verb="Send" width={600} {submit}>
  <TextArea
    label="Text"
    rows={7}
    placeholder="What should the agent do? {MODIFIER}+Enter sends."
    required
    bind:value={draft.text}
  />
  <div class="columns">
    <QueueField bind:value={draft.channel} />
    <TextField label="Thread" placeholder="None" bind:value={draft.thread} />
    <TextField label="Priority" type="number" min="-100" max="100" bind:value={draft.priority} />
  </div>
  <Disclosure summary="Require a JSON reply" open={hadSchema}>
    <TextArea
      label="Reply schema"
      hint="A JSON Schema. A reply that does not match is refused."
      spellcheck="false"
      bind:value={draft.schema}
    />
  </Disclosure>
</FormDialog>
