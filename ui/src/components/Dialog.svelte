<script lang="ts">
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { dialog } from '../app/dialogs.svelte';
  import { isTextField } from '../app/keys';

  interface Props {
    title: string;
    about?: string;
    width?: number;
    /** Above every other dialog. */
    urgent?: boolean;
    /** No frame, and a click outside closes it. Other dialogs stay, so that nothing typed is lost. */
    bare?: boolean;
    onescape?: () => void;
    children?: Snippet;
    footer?: Snippet;
  }

  let {
    title,
    about,
    width = 520,
    urgent,
    bare,
    onescape = dialog.close,
    children,
    footer,
  }: Props = $props();
  let content = $state<HTMLElement | null>(null);
  let typing: 'none' | 'typed' | 'warned' = $state('none');

  function focusFirst(event: Event) {
    const find = (selector: string) => content?.querySelector<HTMLElement>(selector);
    const first = find('[data-autofocus]') ?? find('input:enabled, textarea');
    if (!first) return;
    event.preventDefault();
    first.focus();
  }

  function escape(event: KeyboardEvent) {
    event.preventDefault();
    // Escape also closes a field's suggestions, and must not take what was typed with them.
    if (typing === 'typed' && !bare) typing = 'warned';
    else onescape();
  }
</script>

<Dialog.Root open onOpenChange={onescape}>
  <Dialog.Portal>
    <div class={['scrim', { urgent, bare }]}>
      <Dialog.Content
        bind:ref={content}
        preventScroll={false}
        interactOutsideBehavior={bare ? 'close' : 'ignore'}
        onEscapeKeydown={escape}
        onOpenAutoFocus={focusFirst}
      >
        {#snippet child({ props })}
          <div {...props} class="dialog card" style:width="{width}px">
            <div class={bare ? 'unseen' : 'head'}>
              <Dialog.Title level={2} class="dialog-title">{title}</Dialog.Title>
              {#if about}<Dialog.Description class="muted">{about}</Dialog.Description>{/if}
            </div>
            {#if children}<div
                class="body stack"
                oninput={(event) => isTextField(event.target) && (typing = 'typed')}
              >
                {@render children()}
              </div>{/if}
            {#if footer}<div class="foot inline">
                {#if typing === 'warned'}<p class="grow muted" role="status">
                    Press Escape again to close.
                  </p>{/if}
                {@render footer()}
              </div>{/if}
          </div>
        {/snippet}
      </Dialog.Content>
    </div>
  </Dialog.Portal>
</Dialog.Root>

<style>
  .scrim {
    position: fixed;
    inset: 0;
    z-index: var(--layer-dialog);
    display: flex;
    flex-direction: column;
    align-items: center;
    padding: 20px;
    background: var(--scrim);

    /* Hung from the top, so that its controls stay put when its height changes. */
    &::before {
      flex: 0 1 12vh;
      content: '';
    }
  }

  .urgent {
    z-index: var(--layer-approval);
  }

  .bare .body {
    padding: 0;
  }

  .dialog {
    display: flex;
    flex-direction: column;
    flex: none;
    max-height: 100%;
    box-shadow: var(--floating);
  }

  .head {
    padding: 18px 20px 12px;

    & :global(.dialog-title) {
      margin-bottom: 2px;
      font-size: var(--text-large);
      font-weight: 600;
    }
  }

  .body {
    position: relative;
    overflow-y: auto;
    padding: 4px 20px 18px;
  }

  .foot {
    flex-wrap: wrap;
    justify-content: flex-end;
    padding: 12px 20px;
    border-top: 1px solid var(--line);
  }
</style>
