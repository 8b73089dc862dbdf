// What waiting costs, and what an agent's context pays for the tools.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../tests/support/wait.mjs';
import { printTable, residentMiB } from './lib/measure.mjs';
import { Switchboard } from './lib/systems.mjs';

const WAITERS = 2000;

/** KiB for each of many requests that `wait`, once `waiting` counts them all. */
async function cost(wait, waiting) {
  const server = await new Switchboard().start();
  await server.grant();
  const before = residentMiB(server.pid);
  let answered = 0;
  for (let index = 0; index < WAITERS; index++) wait(server).then(() => answered++, Boolean);
  await until(async () => (await waiting(server)) === WAITERS);
  return {
    server,
    each: ((residentMiB(server.pid) - before) * 1024) / WAITERS,
    answered: () => answered,
  };
}

const callers = await cost(
  (server) => server.script.post({ text: 'x'.repeat(200) }),
  async (server) => (await server.json('status')).pending,
);
await callers.server.stop();

const agents = await cost(
  (server) => server.worker.claim({ wait_seconds: 50 }),
  async (server) => (await server.json('endpoint', 'list'))[0].listening,
);
const { script, worker, stop } = agents.server;
await script.submit({ text: 'one' });
await sleep(1000);
const woken = agents.answered();
assert.ok(woken > 0);

const hello = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'bench', version: '1' },
};
const { instructions } = (await worker.rpc('initialize', hello)).json.result;
const tools = JSON.stringify((await worker.rpc('tools/list')).json.result);
await stop();

printTable(
  'Waiting',
  ['Measure', 'Figure'],
  [
    ['each of 2,000 waiting callers, KiB', callers.each],
    ['each of 2,000 waiting agents, KiB', agents.each],
    ['agents woken by one new todo', woken],
    ['`tools/list` and `instructions`, characters', tools.length + instructions.length],
  ],
);
