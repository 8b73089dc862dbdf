// The one dialog that is open. Opening another replaces it, and closing it drops its props.
import type { Component } from 'svelte';
import Confirm, { type Question } from '../components/Confirm.svelte';

let shown = $state.raw<{ View: Component; props: object }>();

export const dialog = {
  get current() {
    return shown;
  },
  open<Props extends object>(View: Component<Props>, props: NoInfer<Props>) {
    shown = { View: View as Component, props };
  },
  confirm(question: Question) {
    dialog.open(Confirm, question);
  },
  close() {
    shown = undefined;
  },
};
