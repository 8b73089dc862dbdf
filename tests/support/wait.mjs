import { setTimeout as sleep } from 'node:timers/promises';

/** It only ends a hang. */
const LIMIT_MS = 30_000;

/** What `work` resolves to, unless it takes too long. */
export function within(work, what, limitMs = LIMIT_MS) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`gave up waiting for ${what}`)), limitMs);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Polls until `check` gives something truthy, and returns that. */
export async function until(check, what = String(check), limitMs = LIMIT_MS) {
  let over = false;
  async function poll() {
    while (!over) {
      const found = await check();
      if (found) return found;
      await sleep(20);
    }
  }
  return within(poll(), what, limitMs).finally(() => (over = true));
}
