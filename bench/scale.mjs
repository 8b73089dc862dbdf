// The same calls on a store and on one ten times its size, taken in turns.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { figure, median, printTable, residentMiB, timed } from './lib/measure.mjs';
import { stocked } from './lib/stores.mjs';

const SIZES = [100_000, 1_000_000];
const servers = [];
for (const size of SIZES) servers.push(await stocked(size));

const listing =
  (...args) =>
  (server) =>
    timed(async () => assert.ok((await server.json('runs', 'list', ...args)).length > 0));
const MEASURES = {
  '`claim_next`': (server) =>
    timed(async () => assert.ok((await server.worker.claim({ queue: 'q0' })).todo)),
  '`claim_next`, from every queue': (server) =>
    timed(async () => assert.ok((await server.worker.claim()).todo)),
  '`runs list`': listing(),
  '`runs list --queue`': listing('--queue', 'q3'),
  '`runs list --status`': listing('--status', 'completed'),
  '`runs list --search`, common words': listing('--search', 'failing parser'),
  '`runs list --search`, a rare word': listing('--search', '000000004242'),
  '`status`': (server) => timed(() => server.json('status')),
  'start to first answer': async (server) =>
    (await server.stop('SIGTERM'), await server.start()).startMs,
};

const rows = [];
for (const [name, measure] of Object.entries(MEASURES)) {
  const times = servers.map(() => []);
  // Quitting waits for what is claimed.
  if (name.startsWith('start'))
    for (const server of servers) await server.json('endpoint', 'revoke', server.worker.slug);
  for (let round = 0; round < 7; round++) {
    for (const [index, server] of servers.entries()) times[index].push(await measure(server));
  }
  const [small, large] = times.map(median);
  rows.push([`${name}, ms`, small, large, `${figure(large / small)}x`]);
}
rows.push(['memory after a start, MiB', ...servers.map((server) => residentMiB(server.pid))]);
rows.push(['store, MiB', ...servers.map((server) => statSync(server.database).size / 2 ** 20)]);
rows.push([
  'first search after filling it with no pause, s',
  ...servers.map((server) => server.indexingSeconds),
]);
printTable('As the store grows', ['Todos', ...SIZES, 'ratio'], rows);
await Promise.all(servers.map((server) => server.stop()));
