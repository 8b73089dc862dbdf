<script lang="ts">
  import { live } from '../../api/live.svelte';
  import TextField from '../../components/TextField.svelte';

  interface Props {
    label?: string;
    hint?: string;
    placeholder?: string;
    value: string;
  }

  let { label = 'Queue', placeholder = 'default', hint, value = $bindable() }: Props = $props();
  const queues = live('queue.list');
</script>

<TextField
  {label}
  {hint}
  {placeholder}
  suggestions={queues.data?.map(({ name }) => name)}
  bind:value
/>
