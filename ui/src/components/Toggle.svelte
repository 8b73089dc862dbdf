<script lang="ts">
  import { Switch } from 'bits-ui';

  interface Props {
    label: string;
    /** The label is shown beside the switch, and not only read out. */
    labelled?: boolean;
    checked: boolean;
  }

  let { label, labelled, checked = $bindable() }: Props = $props();
</script>

<label class="inline">
  <Switch.Root bind:checked aria-label={label}>
    {#snippet child({ props })}<button {...props} type="button"></button>{/snippet}
  </Switch.Root>
  {#if labelled}{label}{/if}
</label>

<style>
  button {
    flex: none;
    width: 32px;
    padding: 2px;
    border-radius: 10px;
    background: var(--line-strong);

    &::before {
      display: block;
      width: 15px;
      height: 15px;
      border-radius: 50%;
      background: light-dark(var(--surface), var(--ink));
      transition: translate 0.12s;
      content: '';
    }

    &[aria-checked='true'] {
      background: var(--live);

      &::before {
        background: var(--surface);
        translate: 13px;
      }
    }
  }
</style>
