import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertHas, assertToolError, statusOf } from '../support/expect.mjs';
import { changingNothing } from '../support/store.mjs';
import { staffed } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

const HOLDER_VERBS = ['heartbeat', 'complete', 'fail', 'release'];
const WORDS = { reply: 'r', error: 'e' };

test("a holder's calls need the lease token and the endpoint that claimed", async (t) => {
  const { server, sender, agent } = await staffed(t);
  const twin = await server.agent();
  await sender.submit({ text: 'x' });
  const { lease } = await agent.claim();
  await changingNothing(server, async () => {
    for (const verb of HOLDER_VERBS) {
      assertToolError(await twin.attempt(verb, { ...lease, ...WORDS }), 'lease_lost');
      assertToolError(
        await agent.attempt(verb, { ...lease, ...WORDS, lease_token: 'x' }),
        'lease_lost',
      );
    }
    assertToolError(await twin.attempt('claim', { id: lease.id }), 'conflict');
  });
  assert.ok(
    !JSON.stringify(await twin.call('get_todo', { id: lease.id })).includes(lease.lease_token),
  );
});

test('a complete or a fail that is repeated gives its first result', async (t) => {
  const { server, sender, agent } = await staffed(t);
  for (const [verb, status] of Object.entries({ complete: 'completed', fail: 'pending' })) {
    const id = await sender.submit({ text: 'x' });
    const { lease } = await agent.claim();
    assert.deepEqual(await agent.call(verb, { ...lease, ...WORDS }), { id, status });
    await changingNothing(server, async () => {
      assert.deepEqual(await agent.call(verb, { ...lease, reply: 'other', error: 'other' }), {
        id,
        status,
      });
      assertToolError(await agent.attempt('heartbeat', lease), 'lease_lost');
    });
  }
});

test('a lapsed lease goes to a waiting agent, and the late reply is kept on its attempt', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const id = await sender.submit({ text: 'x' });
  const first = await agent.claim({ lease_ttl_seconds: 1 });
  // A machine that stalls for seconds looks like one that slept, and then the lease gets a minute.
  const second = await until(async () => (await agent.claim()).lease, 'the lapse', 90_000);
  assertToolError(await agent.attempt('complete', { ...first.lease, reply: 'late' }), 'lease_lost');
  await agent.call('complete', { ...second, reply: 'in time' });
  const todo = await server.json('runs', 'get', id);
  assertHas(todo, { reply: 'in time', attempt: 2 });
  assertHas(todo.attempts[0], { agent: 'worker', outcome: 'lapsed', reply: 'late' });
});

test('a soft stop asks the holder, and a hard stop voids its lease', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const posted = sender.post({ text: 'x' });
  const { lease } = await agent.claim();
  assert.equal((await sender.stop(lease.id)).json.status, 'claimed');
  assert.equal((await agent.call('heartbeat', lease)).stop_requested, true);
  await agent.call('complete', { ...lease, reply: 'half' });
  assert.deepEqual((await posted).json, {
    reply: 'half',
    run: { id: lease.id, status: 'stopped_soft' },
  });

  await server.json('runs', 'retry', lease.id);
  const again = (await agent.claim()).lease;
  assert.equal((await sender.stop(lease.id, 'hard')).json.status, 'stopped_hard');
  for (const verb of HOLDER_VERBS)
    assertToolError(await agent.attempt(verb, { ...again, ...WORDS }), 'lease_lost');
  assertHas(await server.json('runs', 'get', lease.id), {
    status: 'stopped_hard',
    reply: undefined,
  });
});

test('a reply that misses the schema is refused, and can be corrected', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const schema = {
    required: ['verdict', 'score'],
    properties: { score: { $ref: '#/$defs/score' } },
    $defs: { score: { type: 'integer' } },
  };
  const id = await sender.submit({ text: 'x', schema });
  const { lease } = await agent.claim();
  const complete = (reply) => agent.attempt('complete', { ...lease, reply });
  await changingNothing(server, async () => {
    assertToolError(await complete('Looks good!'), 'invalid', /JSON/);
    assertToolError(await complete('{"score": "high"}'), 'invalid', /(?=.*verdict)(?=.*\/score)/);
  });
  await complete('{"verdict": "ok", "score": 9}');
  assert.equal(await statusOf(server, id), 'completed');
});

test('every change is recorded with its time, actor and owner', async (t) => {
  const { server, sender, agent } = await staffed(t);
  await sender.submit({ text: 'x' });
  await agent.call('complete', { ...(await agent.claim()).lease, reply: 'r' });
  await server.json('endpoint', 'revoke', agent.slug);
  const entries = (await server.json('audit'))
    .reverse()
    .filter(({ action }) => action !== 'todo.grace');
  const { owner } = await server.json('status');
  assert.ok(entries.every((entry) => entry.owner === owner.name && Date.parse(entry.at)));
  assert.deepEqual(
    entries.map(({ actor, action }) => `${actor} ${action}`),
    [
      'cli:owner sender.add',
      'cli:owner agent.add',
      'cli:owner endpoint.vend',
      'http:ci todo.dispatch',
      'mcp:worker todo.claim',
      'mcp:worker todo.complete',
      'cli:owner endpoint.revoke',
    ],
  );
});
