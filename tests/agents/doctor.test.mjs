import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { Installation, serve } from '../support/switchboard.mjs';
import { addLauncher, stub, submit } from './stubs.mjs';

async function examine(server) {
  const { code, stdout } = await server.cli(['doctor', '--json']);
  assert.doesNotMatch(stdout, /sb[ki]_[\w-]{20}/);
  return { code, ...Object.fromEntries(JSON.parse(stdout).map((check) => [check.name, check])) };
}

test('a sound installation passes, and the round trip leaves nothing behind', async (t) => {
  const server = await serve(t);
  for (const checks of await Promise.all([examine(server), examine(server)])) {
    assert.deepEqual([checks.code, checks['Round trip'].verdict], [0, 'ok']);
  }
  for (const restarted of [false, true]) {
    if (restarted) await server.restart();
    for (const noun of ['agent', 'endpoint', 'sender', 'queue', 'runs']) {
      assert.deepEqual(await server.json(noun, 'list'), [], noun);
    }
    assert.equal((await server.json('status')).ingress, 'disabled');
  }
});

test('each problem is named, with its fix', async (t) => {
  const server = await serve(t);
  const connect = (client, ...options) =>
    server.json('connect', client, '--queue', 'q', ...options);
  const edit = ({ path }, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));
  await server.json('endpoint', 'revoke', (await connect('cursor')).slug);
  await connect('gemini', '--expires', '3d');
  edit(await connect('codex'), (text) => text.replace(`:${server.port}/`, ':1/'));
  edit(await connect('vscode'), () => '{}');
  edit(await connect('opencode'), (text) => text.replace('sbk_', 'sbk_x'));
  edit(await connect('claude-code'), (text) => text.slice(1));
  await connect('claude-desktop');
  const command = stub('cat');
  await addLauncher(server, command);
  rmSync(command.path);
  await submit(server, '--channel', 'lonely', 'anyone?');

  const checks = await examine(server);
  assert.equal(checks.code, 1);
  for (const [name, verdict, detail, fix] of [
    ['Cursor', 'problem', /revoked/, /connect cursor --queue q/],
    ['Gemini CLI', 'warning', /expires/, /connect gemini/],
    ['Codex', 'problem', /stale/, /connect codex/],
    ['VS Code', 'problem', /no longer has the entry/, /connect vscode/],
    ['OpenCode', 'problem', /not its endpoint's/, /connect opencode/],
    ['Claude Code', 'problem', /does not parse/, /Repair/],
    ['Claude Desktop', 'warning', /not called yet/, /Restart/],
    ['Launcher stub', 'problem', /has gone/, /launcher remove stub/],
    ['Queue lonely', 'problem', /unserved/, /launcher add NAME --queue lonely/],
  ]) {
    assert.equal(checks[name].verdict, verdict, name);
    assert.match(checks[name].detail, detail);
    assert.match(checks[name].fix, fix);
  }
});

test('with no server it says what can be told from outside', async (t) => {
  const other = await serve(t);
  const { code, stderr } = await new Installation({ SWITCHBOARD_PORT: other.port }).cli(['doctor']);
  assert.equal(code, 3);
  assert.match(stderr, /switchboard serve.*never run on.*is taken/s);
});
