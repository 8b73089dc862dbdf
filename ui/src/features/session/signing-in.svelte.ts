import { call, shell } from '../../api/client';
import type { LoginAttempt } from '../../api/generated';
import { Task } from '../../app/task.svelte';
import { report } from '../../app/toasts.svelte';

/** One trip to the provider and back, which can be cancelled and tried again. */
export class SigningIn {
  task = new Task();
  attempt = $state.raw<LoginAttempt>();

  /** Whether the owner is now signed in. A cancelled attempt is not an error. */
  async follow(beginning: Promise<LoginAttempt>): Promise<boolean> {
    const attempt = await beginning;
    this.attempt = attempt;
    // With no browser to open, the address can still be copied.
    void report(shell.openUrl(attempt.url));
    try {
      await call('session.finish', { id: attempt.id });
      return true;
    } catch (thrown) {
      if (this.attempt === attempt) throw thrown;
      return false;
    } finally {
      this.attempt = undefined;
    }
  }

  cancel = () => {
    const { attempt } = this;
    this.attempt = undefined;
    if (attempt) void report(call('session.cancel', { id: attempt.id }));
  };
}
