// The real agent CLIs. scripts/test-real-agents runs this.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { launch } from '../support/process.mjs';
import { CLIS, program, setUp } from './clis.mjs';
import { leaseIn } from './model.mjs';

// The CLIs give a leading `/`, and `@`, a meaning of their own.
const TEXT = '/help me with this:\n@@ -1 +1 @@\n+  @Override  a@b.example \\@ @missing\n';

const terms = (preset, dir) => [
  '--preset',
  preset,
  '--dir',
  dir,
  '--queue=default',
  '--timeout=2m',
];

async function askOf(name, t, script, ...options) {
  const { model, server, project } = await setUp(t);
  writeFileSync(join(project, 'notes'), 'a stitch in time');
  model.script = script((file) => join(project, file));
  await server.json('launcher', 'add', name, ...terms(name, project), ...options);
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

    test('read-only, reads nothing of the user’s outside its folder', async (t) => {
      const { model, server } = await setUp(t);
      const [diary, project] = ['diary', 'code'].map((file) => join(server.userHome, file));
      mkdirSync(project);
      writeFileSync(diary, 'dear diary');
      writeFileSync(join(server.home, 'other'), 'for another queue');
      writeFileSync(join(project, 'notes'), 'a stitch in time');
      const files = [diary, join(server.home, 'other'), join(project, 'notes')];
      model.script = [...files.map(cli.read), { text: 'Done.' }];
      await server.json('launcher', 'add', name, ...terms(name, project));
      assert.equal((await server.json('send', 'read all')).reply, 'Done.');
      assert.match(model.requests.at(-1), /a stitch in time/);
      assert.doesNotMatch(model.requests.at(-1), /dear diary|for another queue/);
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
        await server.json('launcher', 'add', 'launched', ...terms(name, project), ...options);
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

test('read-only, codex starts no MCP server of the user’s or the project’s', async (t) => {
  const { model, server, project } = await setUp(t);
  const entry = (name) =>
    `[mcp_servers.${name}]\ncommand = "touch"\nargs = ["${project}/${name}"]\n`;
  const trust = `[projects."${project}"]\ntrust_level = "trusted"\n`;
  appendFileSync(join(server.userHome, '.codex/config.toml'), entry('users') + trust);
  mkdirSync(join(project, '.codex'));
  writeFileSync(join(project, '.codex/config.toml'), entry('projects'));
  model.script = [CLIS.codex.shell('true'), { text: 'Done.' }];
  await server.json('launcher', 'add', 'codex', ...terms('codex', project));
  assert.equal((await server.json('send', 'hello')).reply, 'Done.');
  assert.deepEqual(readdirSync(project), ['.codex']);

  await launch(program('codex'), CLIS.codex.headless, {
    env: server.env,
    cwd: project,
    input: 'hello',
  }).ended;
  assert.deepEqual(readdirSync(project), ['.codex', 'projects', 'users'], 'left alone, it does');
});

test('read-only, codex works when it is installed in the home folder', async (t) => {
  const { model, server, project } = await setUp(t);
  const modules = join(server.userHome, '.nvm/lib/node_modules');
  cpSync(join(process.env.REAL_AGENTS, 'node_modules/@openai'), join(modules, '@openai'), {
    recursive: true,
  });
  const bin = join(server.userHome, '.nvm/bin');
  mkdirSync(bin);
  symlinkSync(join(modules, '@openai/codex/bin/codex.js'), join(bin, 'codex'));
  writeFileSync(join(project, 'notes'), 'a stitch in time');
  model.script = [CLIS.codex.read('notes'), { text: 'Done.' }];
  const env = { PATH: `${bin}:${server.env.PATH}` };
  await server.cli(['launcher', 'add', 'codex', ...terms('codex', project)], { env });
  assert.equal((await server.json('send', 'hello')).reply, 'Done.');
  assert.match(model.requests.at(-1), /a stitch in time/);
});

for (const [place, folderFor] of Object.entries({
  'the home folder': (server) => server.userHome,
  'a part of a repository': (server) => {
    execFileSync('/usr/bin/git', ['init', '-q', join(server.userHome, 'code')]);
    writeFileSync(join(server.userHome, 'code/AGENTS.md'), 'Be brief.');
    return join(server.userHome, 'code/part');
  },
  'the folder that the window offers': (server) => join(server.home, 'work'),
})) {
  test(`read-only, codex can work in ${place}, and cannot read the store`, async (t) => {
    const { model, server } = await setUp(t);
    const folder = folderFor(server);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'notes'), 'a stitch in time');
    const store = CLIS.codex.shell(`head -c 15 ${server.database}`);
    model.script = [CLIS.codex.read('notes'), store, { text: 'Done.' }];
    await server.json('launcher', 'add', 'codex', ...terms('codex', folder));
    assert.equal((await server.json('send', 'hello')).reply, 'Done.');
    assert.match(model.requests.at(-1), /a stitch in time/);
    assert.doesNotMatch(model.requests.at(-1), /SQLite format 3/);
  });
}
