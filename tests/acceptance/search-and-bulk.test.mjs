import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

test("a search is not swayed by another queue, and is not an agent's to make", async (t) => {
  const server = await serve(t);
  const [sender, agent] = [await server.sender(), await server.agent('a', '--queue', 'a')];
  const id = await sender.submit({ text: 'the parser', channel: 'a' });
  await sender.submit({ text: 'parse', channel: 'b' });

  const ids = (todos) => todos.map((todo) => todo.id);
  assert.deepEqual(ids(await server.json('runs', 'list', '--queue', 'a', '--search', 'parse')), [
    id,
  ]);
  const ignored = { search: 'absent', thread: 't', queue: '', status: '' };
  assert.deepEqual(ids((await agent.call('list_todos', ignored)).todos), [id]);
});

test('retrying a queue leaves out what a revoked sender sent', async (t) => {
  const server = await serve(t);
  const [trusted, leaked] = [await server.sender('trusted'), await server.sender('leaked')];
  const ids = [];
  for (const sender of [trusted, leaked]) ids.push(await sender.submit({ text: 'x', expires: 1 }));
  await server.json('sender', 'revoke', 'leaked');
  await until(async () => (await server.json('queue', 'list'))[0].failed === 2);

  assert.deepEqual(await server.json('runs', 'retry', '--queue', 'default'), { count: 1 });
  assert.equal((await server.json('runs', 'get', ids[1])).status, 'failed');
  assert.equal((await server.json('runs', 'retry', ids[1])).status, 'pending');
});

test('a list across uneven queues is newest first, page after page', async (t) => {
  const server = await serve(t);
  const sender = await server.sender('ci', '--scope', 'dispatch', '--scope', 'runs:read');
  const sent = [];
  for (const channel of 'abcdaaaaaaaabbcaaaaad')
    sent.unshift(await sender.submit({ text: 'x', channel }));

  const listed = [];
  for (let cursor = ''; cursor !== null;) {
    const { json } = await sender.get(`/runs?status=pending&limit=3&cursor=${cursor}`);
    listed.push(...json.todos.map(({ id }) => id));
    cursor = json.next_cursor;
  }
  assert.deepEqual(listed, sent);
});
