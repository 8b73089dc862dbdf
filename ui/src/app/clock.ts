import { createSubscriber } from 'svelte/reactivity';

const tick = createSubscriber((update) => {
  const timer = setInterval(update, 1000);
  return () => clearInterval(timer);
});

/** The time in milliseconds. Whatever reads it is redrawn each second. */
export function now(): number {
  tick();
  return Date.now();
}
