<!-- @component Shows a secret once. Only its button closes it, and a double click cannot reach that. -->
<script lang="ts">
  import { EyeOff } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import { dialog } from '../app/dialogs.svelte';
  import Button from './Button.svelte';
  import Code from './Code.svelte';
  import Dialog from './Dialog.svelte';
  import { Pause } from './pause.svelte';

  interface Props {
    title: string;
    about: string;
    label: string;
    secret: string;
    children: Snippet;
  }

  let { title, about, label, secret, children }: Props = $props();
  const pause = new Pause(600);
</script>

<Dialog {title} {about} width={660} onescape={() => {}}>
  <Code {label} text={secret} />
  {@render children()}
  {#snippet footer()}
    <p class="grow inline toned" data-tone="warn">
      <EyeOff /> Copy it now. It will not be shown again.
    </p>
    <Button kind="primary" waiting={pause.active} onclick={dialog.close}>Done</Button>
  {/snippet}
</Dialog>
