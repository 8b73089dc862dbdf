import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../support/switchboard.mjs';

test('a script posts, an agent answers, and a revoked agent is refused', async (t) => {
  const server = await serve(t);
  const [sender, agent] = [await server.sender(), await server.agent()];

  const posted = sender.post({ text: 'review this' });
  const { todo, lease } = await agent.claim();
  assert.equal(todo.text, 'review this');
  await agent.call('complete', { ...lease, reply: 'looks good' });
  assert.deepEqual((await posted).json, {
    reply: 'looks good',
    run: { id: todo.id, status: 'completed' },
  });

  await server.json('endpoint', 'revoke', agent.slug);
  assert.equal((await agent.rpc('tools/list')).status, 401);
});
