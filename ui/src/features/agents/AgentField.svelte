<script lang="ts">
  import { live } from '../../api/live.svelte';
  import TextField from '../../components/TextField.svelte';

  let {
    value = $bindable(),
    placeholder,
    required,
  }: { value: string; placeholder: string; required: boolean } = $props();
  const agents = live('agent.list');
</script>

<TextField
  label="Agent"
  {placeholder}
  {required}
  suggestions={agents.data?.map(({ name }) => name)}
  bind:value
/>
