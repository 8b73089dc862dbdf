<!-- @component One out of a few, all in view. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: Record<Value, string>;
    value: Value | undefined;
  }

  let { label, options, value = $bindable() }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each Object.entries<string>(options) as [option, text] (option)}
    <label>
      <input type="radio" {name} value={option} bind:group={value} />
      {text}
    </label>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;

    width: fit-content;
    padding: 2px;
    border-radius: 8px;
    background: var(--hover);
  }

  label {
    position: relative;
    padding: 0 10px;
    border-radius: var(--radius-small);
    color: var(--muted);
    font-size: var(--text-small);
    font-weight: 500;
    line-height: 24px;
    white-space: nowrap;

    &:has(:checked) {
      background: var(--surface);
      box-shadow: var(--raised);
      color: var(--ink);
    }

    &:has(:focus-visible) {
      outline: 2px solid var(--live);
    }
  }

  input[type='radio'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
</style>
