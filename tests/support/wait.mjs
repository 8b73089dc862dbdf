import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` gives something truthy, and returns that. The limit only ends a hang. */
export async function until(check, what = String(check), limitMs = 30_000) {
  const deadline = Date.now() + limitMs;
  for (;;) {
    const found = await check();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(20);
  }
}
