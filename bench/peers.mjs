// Switchboard and its peers, interleaved, each syncing before it acknowledges.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { ROOT, scratch } from '../tests/support/process.mjs';
import { SHAPES, figure, median, printTable, residentMiB, run } from './lib/measure.mjs';
import { SYSTEMS } from './lib/systems.mjs';

const { values: options } = parseArgs({
  options: {
    rounds: { type: 'string', default: '7' },
    only: { type: 'string', default: '' },
    'slow-sync': { type: 'boolean' },
  },
});
const names = Object.keys(SYSTEMS).filter((name) => new RegExp(options.only).test(name));

const env = { PATH: process.env.PATH };
if (options['slow-sync']) {
  const folder = scratch();
  chmodSync(folder, 0o755);
  env.LD_PRELOAD = join(folder, 'slow-sync.so');
  await run('cc', [
    '-shared',
    '-fPIC',
    '-o',
    env.LD_PRELOAD,
    join(ROOT, 'bench/peers/slow-sync.c'),
  ]);
}

const samples = Object.fromEntries(names.map((name) => [name, []]));
for (let round = 0; round < options.rounds; round++) {
  for (const shape of Object.keys(SHAPES)) {
    for (const name of names) {
      const system = await SYSTEMS[name](env);
      await sleep(200);
      const idle = system.pid && residentMiB(system.pid);
      try {
        const { rate, p50, p99 } = await system.measure(shape);
        samples[name].push({
          idle,
          start: system.startMs,
          ...(shape === 'trip' ? { p50, p99 } : { [shape]: rate }),
        });
      } finally {
        await system.stop();
      }
    }
  }
}

const MEASURES = ['intake', 'jobs', 'p50', 'p99', 'idle', 'start'];
const header = ['intake /s', 'jobs /s', 'trip p50 ms', 'trip p99 ms', 'idle MiB', 'start ms'];
const medians = (name) =>
  MEASURES.map((measure) => median(samples[name].map((sample) => sample[measure]).filter(Boolean)));
const ours = medians('Switchboard');
// For a rate more is better, and for the rest less is.
const advantage = (theirs, index) =>
  theirs && `${figure(index < 2 ? ours[index] / theirs : theirs / ours[index])}x`;

const disk = options['slow-sync'] ? 'With 2 ms added to each sync' : 'On this disk';
printTable(
  disk,
  ['System', ...header],
  names.map((name) => [name, ...medians(name)]),
);
printTable(
  `${disk}: how many times better Switchboard is`,
  ['Than', ...header],
  names.slice(1).map((name) => [name, ...medians(name).map(advantage)]),
);
