import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { assertRefused, assertToolError } from '../support/expect.mjs';
import { exchange, head, openSocket } from '../support/raw.mjs';
import { changingNothing } from '../support/store.mjs';
import { serve, staffed } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

const MIB = 1024 * 1024;
const nested = (depth, inner = '') => '['.repeat(depth) + inner + ']'.repeat(depth);

function assertRetryLater(answer, error) {
  assertRefused(answer, 429, error);
  assert.match(answer.headers.get('retry-after'), /^\d+$/);
}

// Side by side, since the slow clients take half a minute to be closed.
describe('limits', { concurrency: 2 }, () => {
  test('slow and half-sent requests are closed while others are served', async (t) => {
    const { server, sender, agent } = await staffed(t);
    const open = (bytes) =>
      Promise.all(Array.from({ length: 20 }, () => openSocket(server, bytes)));
    const halfBody = (path, { token }) =>
      `${head('POST', path, { token, 'content-length': 9999 })}{`;
    const slowHeads = [...(await open('')), ...(await open('POST /ingress HTTP/1.1\r\nx: '))];
    const slowBodies = [
      ...(await open(halfBody('/ingress', sender))),
      ...(await open(halfBody(`/mcp/${agent.slug}`, agent))),
    ];
    // A byte now and then must not buy more time.
    const dripping = [slowHeads.at(-1), slowBodies[0]];
    const drip = setInterval(
      () => dripping.forEach((raw) => raw.received || raw.socket.write(' ')),
      500,
    );
    t.after(() => clearInterval(drip));
    const longWait = sender.post({ text: 'outlasts both limits' });

    assert.equal((await sender.post({ text: '/sb ping' })).json.reply, 'pong');
    await until(() => slowHeads.every((raw) => raw.closed), 'slow headers to be closed', 25_000);
    assert.ok(slowBodies.every((raw) => !raw.closed));
    for (const raw of slowBodies) assertRefused(await raw.answer(60_000), 408, 'timeout', /30 s/);
    await until(() => slowBodies.every((raw) => raw.closed));
    await agent.call('complete', { ...(await agent.claim()).lease, reply: 'still here' });
    assert.equal((await longWait).json.reply, 'still here');
  });

  test('a body and a reply of 1 MiB pass, and one byte more does not', async (t) => {
    const { server, sender, agent } = await staffed(t);
    const body = (bytes) => `${'{"async":true,"text":"'.padEnd(bytes - 2, 'x')}"}`;
    assert.equal((await sender.post(body(MIB))).status, 202);
    const { lease } = await agent.claim();
    await changingNothing(server, async () => {
      assertRefused(await sender.post(body(MIB + 1)), 413, 'too_large');
      const reply = `${'é'.repeat(MIB / 2)}x`;
      assertToolError(await agent.attempt('complete', { ...lease, reply }), 'invalid', /1 MiB/);
      assertRefused(await agent.rpc('ping', { pad: 'x'.repeat(4 * MIB) }), 413, 'too_large');
      assert.equal((await server.cli(['send', '--async'], { input: 'x'.repeat(MIB + 1) })).code, 2);
    });
    const reply = '\n'.repeat(MIB);
    await agent.call('complete', { ...lease, reply, pad: 'x'.repeat(2 * MIB - 1000) });
    assert.equal((await sender.get(`/runs/${lease.id}`)).json.reply, reply);
  });

  test('JSON nested too deep is refused, and the deepest that is taken can be read back', async (t) => {
    const { server, sender, agent } = await staffed(t);
    const post = (depth) =>
      sender.post(`{"text":"x","async":true,"schema":{"const":${nested(depth - 2)}}}`);
    await changingNothing(server, async () => {
      for (const depth of [129, 100_000])
        assertRefused(await post(depth), 400, 'invalid', /nest|deep/);
      const body = `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":${nested(100_000)}}}`;
      assert.equal((await agent.rpc('ping', {}, { body })).status, 400);
    });
    let deepest;
    for (let depth = 128; deepest?.status !== 202; depth--) {
      assert.ok(depth >= 64, deepest?.text);
      deepest = await post(depth);
    }
    const { schema } = (await agent.claim()).todo;
    assert.deepEqual((await server.json('runs', 'get', deepest.json.runId)).schema, schema);
  });

  test('a schema that never bottoms out costs its own todo at most', async (t) => {
    const { sender, agent } = await staffed(t);
    const linked = (length, link, last = { type: 'number' }) => {
      const links = Array.from({ length }, (_, n) => [n, link({ $ref: `#/$defs/${n + 1}` })]);
      return {
        $ref: '#/$defs/0',
        $defs: { ...Object.fromEntries(links), [length]: last },
      };
    };
    const negated = (times, inner) => (times ? { not: negated(times - 1, inner) } : inner);
    const list = { type: 'array', items: { $ref: '#' } };
    const schemas = {
      circular: { $ref: '#' },
      'circular by two': { allOf: [{ $ref: '#/$defs/a' }], $defs: { a: { not: { $ref: '#' } } } },
      long: linked(10_000, (next) => ({ allOf: [next] })),
      'long at each level of the reply': linked(100, (next) => negated(96, next), list),
      'doubling at each level of the reply': { anyOf: [list, list] },
      doubling: linked(40, (next) => ({ anyOf: [next, next] })),
    };
    for (const [name, schema] of Object.entries(schemas)) {
      const signal = AbortSignal.timeout(90_000);
      const posted = await sender.post({ text: name, schema, async: true }, { signal });
      assert.equal(posted.status, name === 'long' ? 400 : 202, posted.text);
      if (name === 'long') continue;
      const { lease } = await agent.claim();
      for (const depth of [120, 19]) {
        const reply = nested(depth, '"x"');
        const result = await agent.attempt('complete', { ...lease, reply }, { signal });
        assert.ok(result.status === 'completed' || result.error === 'invalid', name);
      }
    }
    assert.equal((await sender.post({ text: '/sb ping' })).json.reply, 'pong');
  });

  test('endless headers are refused', async (t) => {
    const answer = await exchange(await serve(t), head('GET', '/', { pad: 'x'.repeat(MIB) }));
    assert.equal(answer.status, 431);
  });

  test('a full queue refuses new work until some is taken', async (t) => {
    const { server, sender, agent } = await staffed(t);
    assert.equal((await server.json('queue', 'list'))[0].max_pending, 100_000);
    await server.json('queue', 'set', 'default', '--max-pending', '1');
    const post = (options) => sender.post({ text: 'x', async: true }, options);
    const keyed = { headers: { 'idempotency-key': 'k' } };
    await post(keyed);
    await changingNothing(server, async () => {
      assertRetryLater(await post(), 'queue_full');
      assert.equal((await post(keyed)).status, 202);
    });
    await agent.claim();
    assert.equal((await post()).status, 202);
  });

  test('there are at most 1,000 queues', async (t) => {
    const server = await serve(t);
    const sender = await server.sender();
    await server.agent('a', ...Array.from({ length: 999 }, (_, n) => `--queue=q${n}`));
    await sender.submit({ text: 'x', channel: 'last' });
    await changingNothing(server, async () => {
      assertRefused(await sender.post({ text: 'x', channel: 'more' }), 400, 'invalid', /1,?000/);
      assert.equal((await server.cli(['queue', 'pause', 'more'])).code, 2);
      assert.equal((await server.cli(['endpoint', 'vend', 'b', '--queue', 'more'])).code, 2);
    });
    await sender.submit({ text: 'x', channel: 'q0' });
  });

  test('each credential has a rate of its own', async (t) => {
    const { server, sender } = await staffed(t);
    const [slow, lifted] = [
      await server.sender('ci', '--rate', '2'),
      await server.sender('ci', '--rate', '0'),
    ];
    const agent = await server.agent('slow', '--queue', 'default', '--rate', '2');
    const burst = (call) => Promise.all(Array.from({ length: 40 }, call));
    const help = (who) => () => who.post({ text: '/sb help' });
    for (const call of [help(slow), () => agent.rpc('tools/list')]) {
      const refused = (await burst(call)).filter(({ status }) => status !== 200);
      assert.ok(refused.length > 0 && refused.length <= 38);
      refused.forEach((answer) => assertRetryLater(answer, 'rate_limited'));
      await until(async () => (await call()).status === 200);
    }
    for (const who of [sender, lifted])
      assert.ok((await burst(help(who))).every(({ status }) => status === 200));
  });
});
