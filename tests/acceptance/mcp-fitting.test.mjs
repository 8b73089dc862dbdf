import assert from 'node:assert/strict';
import { test } from 'node:test';
import { staffed } from '../support/switchboard.mjs';

// Each of these is longer as JSON, or in UTF-16, than it looks.
const AWKWARD = 'a"\\\n\u0001é🦀';

async function fitted(agent, name, args) {
  const { result } = (await agent.rpc('tools/call', { name, arguments: args })).json;
  assert.ok(!result.isError, result.content[0].text);
  assert.ok(result.content[0].text.length <= 30_000, `${name}: ${result.content[0].text.length}`);
  return result.structuredContent;
}

async function readWhole(agent, id, field) {
  let whole = '';
  for (let offset = 0; offset !== undefined;) {
    const page = await fitted(agent, 'get_todo', { id, field, offset });
    [whole, offset] = [whole + page.content, page.next_offset];
  }
  return whole;
}

test('a todo that fits arrives whole', async (t) => {
  const { sender, agent } = await staffed(t);
  const text = 'x'.repeat(27_000);
  await sender.submit({ text });
  const { todo } = await fitted(agent, 'claim_next');
  assert.deepEqual([todo.text, todo.truncated], [text, undefined]);
});

test('long fields are cut, named, and can be paged through whole', async (t) => {
  const { sender, agent } = await staffed(t);
  const [text, reply] = [AWKWARD.repeat(9000), JSON.stringify(AWKWARD.repeat(5000))];
  await sender.submit({ text, thread: 't' });
  await agent.call('complete', { ...(await agent.claim()).lease, reply });
  const history = Array.from({ length: 300 }, (_, n) => ({
    role: 'user',
    text: AWKWARD.repeat(20) + n,
  }));
  const schema = { type: 'string', description: AWKWARD.repeat(3000) };
  const id = await sender.submit({ text, history, schema, thread: 't' });

  const { todo, lease_token } = await fitted(agent, 'claim_next');
  assert.deepEqual(todo.truncated.sort(), ['earlier', 'history', 'schema', 'text']);
  assert.ok(todo.text.length > 1000 && text.startsWith(todo.text));
  await agent.call('complete', { id, lease_token, reply });
  assert.ok((await fitted(agent, 'get_todo', { id })).todo.truncated.includes('reply'));
  for (const [field, whole] of Object.entries({ text, reply })) {
    assert.equal(await readWhole(agent, id, field), whole);
  }
  for (const [field, whole] of Object.entries({ history, schema, earlier: [{ text, reply }] })) {
    assert.deepEqual(JSON.parse(await readWhole(agent, id, field)), whole);
  }
});

test('a long list ends early, and its cursor misses nothing', async (t) => {
  const { sender, agent } = await staffed(t);
  const submit = () => sender.submit({ text: '\u0001'.repeat(100), thread: '"'.repeat(256) });
  const sent = await Promise.all(Array.from({ length: 100 }, submit));
  const listed = [];
  let cursor;
  do {
    const page = await fitted(agent, 'list_todos', { limit: 200, cursor });
    listed.push(...page.todos.map(({ id }) => id));
    cursor = page.next_cursor;
  } while (cursor);
  assert.deepEqual(listed, sent.sort().reverse());
});

test("a dispatch's reply and an error that quotes its input fit too", async (t) => {
  const { server, agent } = await staffed(t);
  const boss = await server.agent('boss', '--queue', 'own', '--send-to', 'default');
  const asked = fitted(boss, 'dispatch', { text: 'x', queue: 'default', wait_seconds: 50 });
  const reply = AWKWARD.repeat(9000);
  await agent.call('complete', { ...(await agent.claim()).lease, reply });
  assert.equal(await readWhole(boss, (await asked).id, 'reply'), reply);
  for (const args of [{ id: reply }, { id: 'td_1', offset: reply }]) {
    assert.ok((await agent.attempt('get_todo', args)).message.length < 1000);
  }
});

test("one reader's next page is not open to an endpoint that cannot read the todo", async (t) => {
  const { server, sender, agent } = await staffed(t);
  const outsider = await server.agent('worker', '--queue', 'other');
  const page = { id: await sender.submit({ text: 'x'.repeat(90_000) }), field: 'text' };
  const offset = (await agent.call('get_todo', page)).next_offset;
  assert.equal((await outsider.attempt('get_todo', { ...page, offset })).error, 'not_found');
});
