import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertHas, assertRefused, untilTodos } from '../support/expect.mjs';
import { changingNothing, count } from '../support/store.mjs';
import { serve, staffed } from '../support/switchboard.mjs';

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

test('a message reaches the agent as sent, stamped with its identities', async (t) => {
  const server = await serve(t);
  const [sender, agent] = [
    await server.sender('CI '),
    await server.agent('a', '--queue', 'review'),
  ];
  const text = '  first line \r\n\ttabs, \0, "quotes", a+b&c=%20, \u202e, 🦀 and e\u0301\n\n';
  const history = [
    { role: 'user', text: 'before' },
    { role: 'assistant', text: '' },
  ];
  const context = { cwd: '/work', empty: '' };
  const sent = { text, history, context, priority: 7 };
  const receipt = await sender.post({ ...sent, channel: 'Review ', thread: 'PR 12', async: true });

  assert.equal(receipt.status, 202);
  const { runId } = receipt.json;
  assert.match(runId, /^td_/);
  assert.deepEqual(receipt.json, {
    runId,
    runUrl: `/runs/${runId}`,
    threadKey: 'http:review:PR 12',
  });
  const { todo } = await agent.claim();
  assertHas(todo, {
    ...sent,
    id: runId,
    queue: 'review',
    status: 'claimed',
    title: 'first line',
    user_id: 'http:ci',
    channel_id: 'http:review',
    thread_key: 'http:review:PR 12',
    attempt: 1,
    max_attempts: 3,
    agent: 'a',
  });
  assert.match(todo.received_at, RFC_3339);
  assert.match(todo.lease_expires_at, RFC_3339);
});

test('an absent, null or blank field takes its default', async (t) => {
  const { sender } = await staffed(t);
  const optional = 'channel thread history wait priority expires schema context literal'.split(' ');
  const nulls = Object.fromEntries(optional.map((name) => [name, null]));
  for (const fields of [{}, nulls, { channel: ' ', thread: '\t' }]) {
    const id = await sender.submit({ text: 'x', ...fields });
    assertHas((await sender.get(`/runs/${id}`)).json, {
      queue: 'default',
      thread_key: 'http:default:default',
      history: [],
      priority: 0,
      attempt: 0,
      schema: undefined,
    });
  }
});

test('a run that ends without a reply answers 200 with the reason', async (t) => {
  const { sender, agent } = await staffed(t);
  const endings = {
    failed: [
      (lease) => agent.call('fail', { ...lease, error: 'no disk', retry: false }),
      /no disk/,
    ],
    stopped_hard: [({ id }) => sender.stop(id, 'hard'), /stopped/],
  };
  for (const [status, [end, reason]] of Object.entries(endings)) {
    const posted = sender.post({ text: 'x' });
    const { lease } = await agent.claim();
    await end(lease);
    const answer = await posted;
    assert.deepEqual([answer.status, answer.json.run], [200, { id: lease.id, status }]);
    assert.match(answer.json.reply, reason);
  }
  const expired = await sender.post({ text: 'x', expires: 1 });
  assert.equal(expired.json.run.status, 'failed');
  assert.equal((await sender.get(`/runs/${expired.json.run.id}`)).json.error, 'expired');
});

test('a receipt warns when nothing may happen soon', async (t) => {
  const { server, sender, agent } = await staffed(t);
  await server.agent('reader', '--queue', 'nobody', '--verb', 'list_todos');
  const warning = async (body) => {
    const answer = await sender.post({ text: 'x', ...body });
    assert.equal(answer.status, 202);
    return answer.json.warning;
  };

  const claiming = agent.claim();
  assert.equal(await warning({ wait: 3 }), undefined);
  await claiming;
  assert.match(await warning({ channel: 'nobody' }), /No active endpoint.*nobody/);
  assert.match(await warning({ wait: 1 }), /unclaimed.*default/);
  await server.json('queue', 'pause', 'default');
  assert.match(await warning({ async: true }), /default is paused/);
});

test('a caller that gave a wait is answered by an agent that arrives later', async (t) => {
  const server = await serve(t);
  const posted = (await server.sender()).post({ text: 'x', wait: 60 });
  await untilTodos(server);
  const agent = await server.agent();
  await agent.call('complete', { ...(await agent.claim()).lease, reply: 'late' });
  assert.equal((await posted).json.reply, 'late');
});

test('runUrl starts with PUBLIC_BASE_URL', async (t) => {
  const { sender } = await staffed(t, { env: { PUBLIC_BASE_URL: 'https://desk.example/sb/' } });
  const { runId, runUrl } = (await sender.post({ text: 'x', async: true })).json;
  assert.equal(runUrl, `https://desk.example/sb/runs/${runId}`);
});

test('an idempotency key rejoins its run, also after a crash', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const keyed = { headers: { 'Idempotency-Key': 'build 7' } };
  const first = await sender.post({ text: 'x', channel: 'default', async: true }, keyed);
  assert.equal(first.headers.get('idempotent-replayed'), null);
  await server.restart();

  const waiting = sender.post({ priority: 0, context: { a: 'b' }, wait: 60, text: 'x' }, keyed);
  await agent.call('complete', { ...(await agent.claim()).lease, reply: 'done' });
  const sameSubject = await server.sender();
  for (const answer of [await waiting, await sameSubject.post({ text: 'x' }, keyed)]) {
    assert.deepEqual(answer.json, {
      reply: 'done',
      run: { id: first.json.runId, status: 'completed' },
    });
    assert.equal(answer.headers.get('idempotent-replayed'), 'true');
  }
  assert.equal(await count(server, 'todos'), 1);

  await changingNothing(server, async () => {
    const others = {
      text: 'y',
      channel: 'other',
      thread: 't',
      priority: 1,
      expires: 9,
      schema: {},
      history: [{ role: 'user', text: 'h' }],
    };
    for (const [name, value] of Object.entries(others)) {
      assertRefused(await sender.post({ text: 'x', [name]: value }, keyed), 409, 'conflict', /key/);
    }
  });
  const stranger = await (await server.sender('other')).post({ text: 'x', async: true }, keyed);
  assert.notEqual(stranger.json.runId, first.json.runId);
});
