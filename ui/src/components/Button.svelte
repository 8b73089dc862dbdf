<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './types';

  interface Props extends HTMLButtonAttributes {
    kind?: 'plain' | 'primary' | 'danger' | 'quiet';
    icon?: Icon;
    /** Names a button that shows only its icon. */
    label?: string;
    /** Unlike `disabled`, it keeps the focus. */
    waiting?: boolean;
  }

  let { kind = 'plain', icon: Glyph, label, waiting, onclick, children, ...rest }: Props = $props();
</script>

<button
  type="button"
  class={[kind, { square: !children }]}
  aria-label={label}
  aria-disabled={waiting || undefined}
  title={children ? undefined : label}
  onclick={(event) => (waiting ? event.preventDefault() : onclick?.(event))}
  {...rest}
>
  {#if Glyph}<Glyph />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    max-width: 100%;
    height: var(--control);
    padding: 0 11px;
    border: 1px solid transparent;
    border-radius: var(--radius-small);
    font-weight: 500;
    white-space: nowrap;

    &:disabled,
    &[aria-disabled] {
      opacity: 0.45;
      cursor: default;
    }
  }

  .square {
    width: var(--control);
    padding: 0;
  }

  .plain {
    border-color: var(--line-strong);
    background: var(--surface);
    box-shadow: var(--raised);
  }

  .quiet {
    color: var(--muted);
  }

  :is(.plain, .quiet):enabled:hover {
    background: var(--hover);
    color: var(--ink);
  }

  .primary,
  .danger {
    background: var(--fill);
    color: var(--canvas);

    &:enabled:hover {
      background: color-mix(in srgb, var(--fill) 88%, var(--canvas));
    }
  }

  .primary {
    --fill: var(--ink);
  }

  .danger {
    --fill: var(--bad);
  }
</style>
