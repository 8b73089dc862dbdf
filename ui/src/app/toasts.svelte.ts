import { messageOf } from '../api/client';

interface Toast {
  id: number;
  message: string;
  failed: boolean;
}

const SHOWN_MS = 4000;
const AT_ONCE = 3;
let lastId = 0;
let shown = $state.raw<Toast[]>([]);

function add(message: string, failed: boolean) {
  const id = ++lastId;
  shown = [...shown, { id, message, failed }].slice(-AT_ONCE);
  // A failure stays until it has been read.
  if (!failed) setTimeout(() => toasts.dismiss(id), SHOWN_MS);
}

export const toasts = {
  get all() {
    return shown;
  },
  say: (message: string) => add(message, false),
  dismiss(id: number) {
    shown = shown.filter((toast) => toast.id !== id);
  },
};

/** Sees a one-click action through: its failure is always shown, and its success if `done` is given. */
export async function report<T>(action: Promise<T>, done?: (result: T) => string) {
  try {
    const result = await action;
    if (done) toasts.say(done(result));
  } catch (thrown) {
    add(messageOf(thrown), true);
  }
}
