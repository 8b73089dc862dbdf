import { createHash } from 'node:crypto';

export const SEED = process.env.SOAK_SEED ?? '1';

/** The same choices for the same seed and name. */
export function seeded(name) {
  let drawn = 0;
  const below = (limit) =>
    createHash('sha256').update(`${SEED} ${name} ${drawn++}`).digest().readUInt32LE() % limit;
  return { below, pick: (items) => items[below(items.length)] };
}
