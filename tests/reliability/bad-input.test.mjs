import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { request } from '../support/callers.mjs';
import { launch } from '../support/process.mjs';
import { assertSound } from '../support/store.mjs';
import { serve } from '../support/switchboard.mjs';
import { badRequests } from './bad-input.mjs';
import { SEED, seeded } from './random.mjs';

const REQUESTS = Number(process.env.SOAK_REQUESTS ?? 2000);
const PER_LEASE = 25;
/** Room for SQLite's page caches to fill as the store grows. */
const GROWTH_MIB = 24;

// A change of a todo is audited. Upkeep's own are left out, as is the keeping of a late reply.
const STATE = `SELECT (SELECT max(id) FROM todos), (SELECT max(todo_id) FROM messages),
  (SELECT max(rowid) FROM attempts), (SELECT max(id) FROM grants), (SELECT count(*) FROM queues),
  (SELECT seq FROM audit WHERE actor != 'system' AND action != 'todo.late_reply' ORDER BY seq DESC LIMIT 1);\n`;

/** One `sqlite3` that stays open, since the store is looked at after every request. */
function watchStore(t, server) {
  const { child } = launch(
    'sqlite3',
    ['-readonly', '-bail', '-cmd', '.timeout 20000', server.database],
    { input: null },
  );
  t.after(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async () => {
    child.stdin.write(STATE);
    return (await lines.next()).value ?? assert.fail('sqlite3 ended');
  };
}

async function residentMib(server) {
  const { stdout } = await launch('ps', ['-o', 'rss=', '-p', server.running.child.pid]).ended;
  assert.ok(Number(stdout) > 0);
  return Math.round(Number(stdout) / 1024);
}

test(`${REQUESTS} damaged requests cause no 5xx, panic, leak or change on a refusal (seed ${SEED})`, async (t) => {
  const server = await serve(t);
  const scopes = ['dispatch', 'runs:read', 'runs:write'].map((scope) => `--scope=${scope}`);
  const sender = await server.sender('ci', '--rate', '0', ...scopes);
  const agent = await server.agent(
    'a',
    '--rate',
    '0',
    '--queue',
    'default',
    '--send-to',
    'default',
  );
  const feeder = await server.sender('feeder');
  const [random, state] = [seeded('bad input'), watchStore(t, server)];
  let [refusals, warm] = [0, undefined];

  for (let sent = 0; sent < REQUESTS; sent += PER_LEASE) {
    const id = await feeder.submit({ text: 'x' });
    const lease = { id, lease_token: (await agent.call('claim', { id })).lease_token };
    const next = badRequests(random, { sender, agent, lease });
    let before = await state();
    for (let n = 0; n < PER_LEASE; n++) {
      const { path, ...options } = next();
      const { status, json, text } = await request(server.url + path, options);
      const what = `${options.method} ${path} ${JSON.stringify(options.headers)} ${options.body}: ${status} ${text}`;
      assert.ok(status < 500 && json?.error?.code !== -32603, what);
      if (status >= 400 && !path.startsWith('/mcp')) assert.ok(json?.error && json.message, what);
      const after = await state();
      if (status >= 400 || json?.error || json?.result?.isError) {
        assert.equal(after, before, what);
        refusals++;
      }
      before = after;
    }
    await feeder.stop(id, 'hard');
    if (sent >= REQUESTS / 5) warm ??= await residentMib(server);
  }

  const last = await residentMib(server);
  t.diagnostic(`${refusals} refused; ${warm} MiB after a fifth, ${last} MiB at the end`);
  assert.ok(refusals > REQUESTS / 2 && refusals < REQUESTS);
  assert.ok(last - warm <= GROWTH_MIB);
  assert.doesNotMatch(server.log, /panicked/);
  await assertSound(server.database);
});
