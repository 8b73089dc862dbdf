// Runs the blocks of docs/recipes.md as they are written.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, launch } from '../support/process.mjs';
import { CLIS, setUp } from './clis.mjs';
import { leaseIn } from './model.mjs';

const [prePush, cron, handOver] = readFileSync(join(ROOT, 'docs/recipes.md'), 'utf8')
  .split('\n## ')
  .slice(1)
  .map((recipe) => [...recipe.matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block));

async function kitchen(t) {
  const { model, server, project } = await setUp(t);
  const attempt = (script) =>
    launch('/bin/sh', ['-ec', script], { env: server.env, cwd: project }).ended;
  async function shell(script) {
    const { code, stdout, stderr } = await attempt(script);
    assert.equal(code, 0, stdout + stderr);
  }
  return { model, server, project, attempt, shell };
}

test('recipe: a verdict blocks a push, or lets it through', async (t) => {
  const { model, project, attempt, shell } = await kitchen(t);
  await shell(`git init -q -b main; git init -q --bare ~/remote; git remote add origin ~/remote
    echo 'if (x = 1)' > main.c; git add .; git -c user.name=a -c user.email=a@example.com commit -qm x`);
  await shell(prePush[0]);
  writeFileSync(join(project, '.git/hooks/pre-push'), prePush[1], { mode: 0o755 });

  model.script = [{ text: '{"approve": false, "reason": "That assigns x."}' }];
  const blocked = await attempt('git push origin main');
  assert.deepEqual([blocked.code, blocked.stdout], [1, 'That assigns x.\n']);
  assert.match(model.requests.at(-1), /if \(x = 1\)/);
  model.script = [{ text: '```json\n{"approve": true, "reason": "Fine."}\n```' }];
  await shell('git push origin main main:other; git push origin :other');
});

test('recipe: a cron line writes a digest, once a day', async (t) => {
  const { model, server, shell } = await kitchen(t);
  await shell(`echo 'disk full' > ~/app.log; ${cron[0]}`);
  model.script = [{ text: 'The disk filled up.' }];
  // As cron reads a line.
  const command = cron[1].split(' ').slice(5).join(' ').replaceAll('\\%', '%');
  await shell(command + command);
  assert.equal(readFileSync(join(server.userHome, 'digest.txt'), 'utf8'), 'The disk filled up.\n');
  assert.equal((await server.json('runs', 'list')).length, 1);
});

test('recipe: Claude Code has Codex review its work', async (t) => {
  const { model, server, shell } = await kitchen(t);
  await shell(handOver[0]);
  const [{ id }] = await server.json('runs', 'list');
  const step = (verb, input) => ({ tool: CLIS.claude.mcp(verb), input });
  const review = { queue: 'review', text: 'Look this over.', parent_id: id, wait_seconds: 50 };
  model.script = [
    (request) => (request.includes(review.text) ? { text: 'LGTM' } : step('claim_next', {})),
    step('dispatch', review),
    (request) =>
      step('complete', { id, lease_token: leaseIn(request), reply: request.match(/LGTM/)?.[0] }),
    { text: 'Done.' },
  ];
  await shell(handOver[1]);
  const [child] = await server.json('runs', 'list');
  assert.deepEqual([child.parent_id, child.agent], [id, 'second-opinion']);
  assert.equal((await server.json('runs', 'get', id)).reply, 'LGTM');
});
