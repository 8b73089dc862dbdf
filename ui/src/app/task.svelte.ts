import { messageOf } from '../api/client';

/** A form's submission: one at a time, with its error kept for showing beside what was typed. */
export class Task {
  busy = $state(false);
  error = $state<string>();

  async run(work: () => Promise<unknown>) {
    if (this.busy) return;
    this.busy = true;
    this.error = undefined;
    try {
      await work();
    } catch (thrown) {
      this.error = messageOf(thrown);
    }
    this.busy = false;
  }

  /** A handler for `onsubmit`. */
  submit(work: () => Promise<unknown>) {
    return (event: Event) => {
      event.preventDefault();
      void this.run(work);
    };
  }
}
