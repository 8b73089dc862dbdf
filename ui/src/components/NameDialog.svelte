<script lang="ts">
  import FormDialog from './FormDialog.svelte';
  import TextField from './TextField.svelte';

  interface Props {
    title: string;
    about: string;
    verb: string;
    submit: (name: string) => Promise<unknown>;
  }

  let { submit, ...frame }: Props = $props();
  let name = $state('');
</script>

<FormDialog {...frame} width={440} submit={() => submit(name)}>
  <TextField label="Name" required bind:value={name} />
</FormDialog>
