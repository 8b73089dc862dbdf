import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertHas, assertRefused } from '../support/expect.mjs';
import { changingNothing, count } from '../support/store.mjs';
import { serve, staffed } from '../support/switchboard.mjs';

const scoped = (server, subject, scopes, ...more) =>
  server.sender(subject, ...scopes.flatMap((scope) => ['--scope', scope]), ...more);
const ids = (page) => page.json.todos.map(({ id }) => id);

test('each scope opens its own routes, and a text command refuses as its route does', async (t) => {
  const server = await serve(t);
  const [sender, other] = [await server.sender(), await server.sender('other')];
  assert.deepEqual(sender.scopes, ['dispatch', 'runs:own']);
  const [own, foreign] = [await sender.submit({ text: 'x' }), await other.submit({ text: 'x' })];
  await Promise.all([sender.stop(own), other.stop(foreign)]);
  const actions = [
    ['GET', `/runs/${own}`, `runs get ${own}`],
    ['GET', `/runs/${foreign}`, `runs get ${foreign}`],
    ['GET', '/runs', 'runs list'],
    ['POST', `/runs/${own}/stop`, `runs stop ${own}`],
    ['POST', `/runs/${foreign}/stop`, `runs stop ${foreign}`],
  ];
  const expected = {
    dispatch: [403, 403, 403, 403, 403],
    'runs:own': [200, 404, 403, 200, 404],
    'runs:read': [200, 200, 200, 403, 403],
    'runs:write': [403, 403, 403, 200, 200],
  };
  for (const [scope, statuses] of Object.entries(expected)) {
    const [alone, typing] = [
      await scoped(server, 'ci', [scope]),
      await scoped(server, 'ci', [scope, 'dispatch']),
    ];
    await changingNothing(server, async () => {
      for (const [index, [method, path, command]] of actions.entries()) {
        const answers = [
          await alone.get(path, { method }),
          await typing.post({ text: `/sb ${command}` }),
        ];
        for (const { status } of answers)
          assert.equal(status, statuses[index], `${scope} ${command}`);
      }
      assert.equal(
        (await alone.post({ text: '/sb help' })).status,
        scope === 'dispatch' ? 200 : 403,
      );
      assert.equal(
        (await typing.post({ text: '/sb status' })).status,
        scope === 'runs:read' ? 200 : 403,
      );
    });
  }
});

test('a pinned channel overrides the body, and hides every other queue', async (t) => {
  const server = await serve(t);
  const outside = await (await server.sender()).submit({ text: 'x', channel: 'secret' });
  const scopes = ['dispatch', 'runs:own', 'runs:read', 'runs:write'];
  const pinned = await scoped(server, 'ci', scopes, '--channel', 'Ops');
  const inside = await pinned.submit({ text: 'x', channel: 'secret' });

  assertHas((await pinned.get(`/runs/${inside}`)).json, { queue: 'ops', channel_id: 'http:ops' });
  assert.deepEqual(ids(await pinned.get('/runs')), [inside]);
  assert.deepEqual(ids(await pinned.get('/runs?queue=secret')), []);
  await changingNothing(server, async () => {
    assertRefused(await pinned.get(`/runs/${outside}`), 404, 'not_found');
    assertRefused(await pinned.stop(outside), 404, 'not_found');
    for (const text of ['/sb status', '/sb runs list']) {
      const { reply } = (await pinned.post({ text })).json;
      assert.ok(reply.includes('ops') && !reply.includes('secret'), reply);
    }
  });
});

test('the list is newest first, filtered, paged and without long fields', async (t) => {
  const server = await serve(t);
  const sender = await scoped(server, 'ci', ['dispatch', 'runs:read', 'runs:write']);
  const sent = [];
  for (let n = 0; n < 205; n++)
    sent.unshift(await sender.submit({ text: 'x', channel: `q${n % 2}` }));
  await sender.stop(sent[3]);

  const first = await sender.get('/runs?queue=&status=&limit=&cursor=');
  assert.deepEqual(ids(first), sent.slice(0, 50));
  assertHas(first.json.todos[0], { title: 'x', text: undefined, history: undefined });
  const most = await sender.get('/runs?limit=1000');
  const rest = await sender.get(`/runs?cursor=${most.json.next_cursor}`);
  assert.deepEqual(
    [ids(most), ids(rest), rest.json.next_cursor],
    [sent.slice(0, 200), sent.slice(200), null],
  );
  assert.deepEqual(ids(await sender.get('/runs?queue=Q1&limit=2')), [sent[1], sent[3]]);
  assert.deepEqual(ids(await sender.get('/runs?status=stopped_soft')), [sent[3]]);
  for (const name of ['status', 'limit', 'cursor', 'queue', 'unknown']) {
    assertRefused(await sender.get(`/runs?${name}=no:good`), 400, 'invalid', new RegExp(name));
  }
});

test('a read with wait answers when the run ends or the time is up', async (t) => {
  const { sender, agent } = await staffed(t);
  const id = await sender.submit({ text: 'x' });
  assert.equal((await sender.get(`/runs/${id}?wait=1`)).json.status, 'pending');
  const waiting = sender.get(`/runs/${id}?wait=600`);
  await agent.call('complete', { ...(await agent.claim()).lease, reply: 'done' });
  assertHas((await waiting).json, { status: 'completed', reply: 'done', text: 'x' });
  assertRefused(await sender.get('/runs/nonsense?wait=600'), 404, 'not_found');
});

test('a stop is soft unless asked, and leaves an ended run as it is', async (t) => {
  const { server, sender } = await staffed(t);
  const id = await sender.submit({ text: 'x' });
  await changingNothing(server, async () => {
    assertRefused(await sender.stop(id, 'harder'), 400, 'invalid', /mode/);
    assertRefused(await sender.get(`/runs/${id}/stop`), 405, 'method_not_allowed');
  });
  const stopped = { id, status: 'stopped_soft' };
  assert.deepEqual((await sender.get(`/runs/${id}/stop`, { method: 'POST' })).json, stopped);
  await changingNothing(server, async () =>
    assert.deepEqual((await sender.stop(id, 'hard')).json, stopped),
  );
});

test('the core answers /sb commands', async (t) => {
  const server = await serve(t);
  const sender = await server.sender();
  const ping = await sender.post({ text: ' /sb ping\n' });
  assert.deepEqual([ping.json.reply, ping.json.run.status], ['pong', 'completed']);
  await changingNothing(server, async () => {
    const help = await sender.post({ text: '/sb help', async: true });
    assert.deepEqual([help.status, Object.keys(help.json)], [200, ['reply']]);
    assert.match(
      (await sender.post({ text: `/sb runs get ${ping.json.run.id}` })).json.reply,
      /pong/,
    );
    assertRefused(await sender.post({ text: '/sb vend me' }), 400, 'invalid', /\/sb help/);
  });
  const id = await sender.submit({ text: 'x' });
  assert.match((await sender.post({ text: `/sb runs stop ${id}` })).json.reply, /stopped_soft/);
});

test('any other text is work for an agent', async (t) => {
  const { server, sender } = await staffed(t);
  const texts = ['/sb ping\nand more', '/sbin is full', 'run /sb ping'];
  for (const text of texts) await sender.submit({ text });
  await sender.submit({ text: '/sb ping', literal: true });
  await server.json('send', '--async', '/sb ping');
  const relay = await server.agent('relay', '--queue', 'other', '--send-to', 'default');
  await relay.call('dispatch', { text: '/sb ping', queue: 'default' });
  assert.equal(await count(server, "todos WHERE status = 'pending'"), 6);
});
