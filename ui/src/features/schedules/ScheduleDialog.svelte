<script lang="ts">
  import { call } from '../../api/client';
  import { live } from '../../api/live.svelte';
  import FormDialog from '../../components/FormDialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import TextField from '../../components/TextField.svelte';
  import QueueField from '../queues/QueueField.svelte';

  const typed = $state({ name: '', channel: '', text: '', cron: '0 9 * * 1-5', tz: '' });
  const timing = $derived({ cron: typed.cron, tz: typed.tz.trim() || undefined });
  const preview = live('schedule.preview', () => timing);
  const submit = () =>
    call('schedule.add', { ...typed, ...timing, channel: typed.channel.trim() || 'default' });
</script>

<FormDialog title="Add a schedule" verb="Add" width={560} {submit}>
  <div class="columns">
    <TextField label="Name" placeholder="standup" required bind:value={typed.name} />
    <QueueField bind:value={typed.channel} />
  </div>
  <TextArea
    label="Text"
    placeholder="Summarise yesterday’s commits."
    required
    bind:value={typed.text}
  />
  <div class="columns">
    <TextField
      label="Cron expression"
      hint="Minute, hour, day, month, weekday."
      required
      bind:value={typed.cron}
    />
    <TextField
      label="Time zone"
      placeholder="This computer’s"
      suggestions={Intl.supportedValuesOf('timeZone')}
      bind:value={typed.tz}
    />
  </div>
  {#if preview.error}
    <Notice tone="warn">{preview.error}</Notice>
  {:else if preview.data}
    <Notice>
      <strong>{preview.data.description}</strong>
      {#each preview.data.upcoming as firing, index (index)}<p class="muted">{firing}</p>{/each}
    </Notice>
  {/if}
</FormDialog>
