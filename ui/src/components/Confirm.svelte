<script lang="ts" module>
  export interface Question {
    title: string;
    /** What will happen. */
    about: string;
    verb: string;
    danger?: boolean;
    submit: () => Promise<unknown>;
  }
</script>

<script lang="ts">
  import FormDialog from './FormDialog.svelte';

  let { danger = true, ...question }: Question = $props();
</script>

<FormDialog {...question} {danger} width={440} />
