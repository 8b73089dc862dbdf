// The real agent CLIs. scripts/test-real-agents runs this.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { launch } from '../support/process.mjs';
import { CLIS, program, setUp } from './clis.mjs';
import { leaseIn } from './model.mjs';

// The CLIs give a leading `/`, and `@`, a meaning of their own.
const TEXT = '/help me with this:\n@@ -1 +1 @@\n+  @Override  a@b.example \\@ @missing\n';

async function askOf(name, t, script, ...options) {
  const { model, server, project } = await setUp(t);
  writeFileSync(join(project, 'notes'), 'a stitch in time');
  model.script = script((file) => join(project, file));
  const terms = ['--queue', 'default', '--dir', project, '--timeout', '2m', ...options];
  await server.json('launcher', 'add', name, '--preset', name, ...terms);
  const { json } = await (await server.sender()).post({ text: TEXT });
  const todo = await server.json('runs', 'get', json.run.id);
  return { ...json, todo, heard: model.requests.at(-1), files: readdirSync(project) };
}

for (const [name, cli] of Object.entries(CLIS)) {
  const ask = (...args) => askOf(name, ...args);

  describe(name, () => {
    test('answers through its preset, and can read but not change files', async (t) => {
      const { reply, todo, heard, files } = await ask(t, (path) => [
        cli.read(path('notes')),
        cli.write(path('written')),
        cli.shell(`touch ${path('touched')}`),
        { text: 'No bugs.' },
      ]);
      assert.equal(reply, 'No bugs.');
      assert.ok(
        heard.includes(JSON.stringify(TEXT).slice(1, -1)),
        heard.match(/help me with.{300}/),
      );
      assert.match(heard, /a stitch in time/);
      assert.deepEqual(files, ['notes']);
      assert.match(todo.attempts[0].output, /No bugs\./);
      assert.equal(todo.attempts[0].cost_usd > 0, name === 'claude');
    });

    test('changes files with --edit', async (t) => {
      const script = (path) => [cli.write(path('written')), { text: 'Done.' }];
      const { reply, files } = await ask(t, script, '--edit');
      assert.equal(reply, 'Done.');
      assert.ok(files.includes('written'));
    });

    test("fails the attempt with its API's error", async (t) => {
      const { todo } = await ask(t, () => [{ refusal: 'Your quota is spent' }]);
      assert.equal(todo.status, 'failed');
      assert.match(todo.error, /Your quota is spent/);
    });

    for (const options of [[], ['--edit']]) {
      test(`as a launcher ${options}, cannot use the grant that connect wrote`, async (t) => {
        const { model, server, project } = await setUp(t);
        await server.json('connect', cli.client, '--queue', 'other');
        const sender = await server.sender();
        const id = await sender.submit({ text: 'not yours', channel: 'other' });
        model.script = [{ tool: cli.mcp('claim_next'), input: {} }, { text: 'Done.' }];
        const terms = ['--queue', 'default', '--dir', project, '--timeout', '2m', ...options];
        await server.json('launcher', 'add', 'launched', '--preset', name, ...terms);
        assert.equal((await sender.post({ text: 'claim the rest' })).json.reply, 'Done.');
        assert.equal((await server.json('runs', 'get', id)).status, 'pending');
      });
    }

    for (const form of ['token', 'variable']) {
      test(`claims and completes with the ${form} that connect wrote`, async (t) => {
        const { model, server, project } = await setUp(t);
        if (form === 'variable') execFileSync('/usr/bin/git', ['init', '-q', server.userHome]);
        const connected = await server.json('connect', cli.client, '--queue', 'default');
        assert.equal(Boolean(connected.token), form === 'variable');
        const id = await (await server.sender()).submit({ text: 'find bugs' });
        model.script = [
          { tool: cli.mcp('claim_next'), input: {} },
          (request) => ({
            tool: cli.mcp('complete'),
            input: { id, lease_token: leaseIn(request), reply: 'No bugs.' },
          }),
          { text: 'Done.' },
        ];
        const secret = connected.token && { [connected.token_variable]: connected.token };
        const options = {
          env: { ...server.env, ...secret },
          cwd: project,
          input: 'Do your todos.',
        };
        const { stdout, stderr } = await launch(program(name), cli.headless, options).ended;
        const { reply, agent } = await server.json('runs', 'get', id);
        assert.deepEqual([reply, agent], ['No bugs.', cli.client], stdout + stderr);
      });
    }
  });
}

test('gemini cannot plan its way out of its permission checks', async (t) => {
  const script = (path) => [
    { tool: 'enter_plan_mode', input: { reason: 'to plan' } },
    CLIS.gemini.write('plan.md'),
    { tool: 'exit_plan_mode', input: { plan_filename: 'plan.md' } },
    CLIS.gemini.shell(`touch ${path('touched')}`),
    { text: 'Done.' },
  ];
  const { reply, files } = await askOf('gemini', t, script, '--edit');
  assert.equal(reply, 'Done.');
  assert.ok(!files.includes('touched'));
});
