import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertHas, assertToolError, statusOf } from '../support/expect.mjs';
import { changingNothing } from '../support/store.mjs';
import { serve, staffed } from '../support/switchboard.mjs';

/** An agent that can send to its own queue, and a root todo that it holds. */
async function family(t) {
  const server = await serve(t);
  const [sender, agent] = [
    await server.sender(),
    await server.agent('a', '--queue', 'q', '--send-to', 'q'),
  ];
  const root = await sender.submit({ text: 'root', channel: 'q' });
  const { lease } = await agent.claim();
  const branch = (parent_id) => agent.attempt('dispatch', { text: 'x', queue: 'q', parent_id });
  return { server, sender, agent, root, lease, branch };
}

test('an agent sends only where it may, and reads only what it sent there', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const boss = await server.agent('boss', '--queue', 'own', '--send-to', 'default');
  const message = { text: 'help me', queue: 'default', thread: 't', key: 'k' };
  const { id, status } = await boss.call('dispatch', message);
  assert.equal(status, 'pending');
  const foreign = await sender.submit({ text: 'x' });

  await changingNothing(server, async () => {
    assertToolError(await boss.attempt('dispatch', { text: 'x', queue: 'own' }), 'forbidden');
    assertToolError(await boss.attempt('dispatch', { ...message, text: 'other' }), 'conflict');
    assertToolError(
      await boss.attempt('dispatch', { text: 'x', queue: 'default', parent_id: foreign }),
      'not_found',
    );
    assertToolError(await boss.attempt('claim_next', { queue: 'default' }), 'forbidden');
    assertToolError(await boss.attempt('claim', { id }), 'not_found');
    assertToolError(await boss.attempt('get_todo', { id: foreign }), 'not_found');
    assert.deepEqual(await boss.call('claim_next', { wait_seconds: 0 }), { empty: true });
  });
  const waits = [
    boss.call('dispatch', { ...message, wait_seconds: 50 }),
    boss.call('get_todo', { id, wait_seconds: 50 }).then(({ todo }) => todo),
  ];
  const { todo, lease } = await agent.claim();
  assertHas(todo, { id, user_id: 'mcp:boss', thread_key: 'mcp:default:t' });
  await agent.call('complete', { ...lease, reply: 'helped' });
  for (const result of await Promise.all(waits))
    assertHas(result, { id, status: 'completed', reply: 'helped' });
});

test('an agent that holds a lease must name that todo as the parent', async (t) => {
  const { server, sender, agent, root, branch } = await family(t);
  const other = await sender.submit({ text: 'x', channel: 'q' });
  await changingNothing(server, async () => {
    for (const parent of [undefined, other])
      assertToolError(await branch(parent), 'invalid', /parent_id/);
  });
  const { id } = await branch(root);
  assert.equal((await agent.call('get_todo', { id })).todo.parent_id, root);
});

test('a family is at most 8 deep and 50 large, its root included', async (t) => {
  const { server, agent, root, branch } = await family(t);
  let deepest = root;
  for (let depth = 2; depth <= 8; depth++) {
    deepest = (await agent.call('claim', { id: (await branch(deepest)).id })).todo.id;
  }
  await changingNothing(server, async () =>
    assertToolError(await branch(deepest), 'invalid', /8 deep/),
  );
  const results = await Promise.all(Array.from({ length: 50 }, () => branch(root)));
  assert.equal(results.filter(({ id }) => id).length, 50 - 8);
  results.filter(({ id }) => !id).forEach((result) => assertToolError(result, 'invalid', /50/));
});

test('stopping a todo stops its descendants, and no other kin', async (t) => {
  const { server, sender, agent, root, branch } = await family(t);
  const [child, sibling] = [(await branch(root)).id, (await branch(root)).id];
  await agent.call('claim', { id: child });
  const grandchild = (await branch(child)).id;
  const statuses = () =>
    Promise.all([root, child, grandchild, sibling].map((id) => statusOf(server, id)));

  await server.json('runs', 'stop', child);
  assert.deepEqual(await statuses(), ['claimed', 'claimed', 'stopped_soft', 'pending']);
  assertToolError(await branch(child), 'conflict', /stopped/);
  await sender.stop(root, 'hard');
  assert.deepEqual(await statuses(), [
    'stopped_hard',
    'stopped_hard',
    'stopped_soft',
    'stopped_hard',
  ]);
});
