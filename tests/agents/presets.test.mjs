// The presets against stubs that print what the real CLIs do. tests/real-agents runs the real ones.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import { startWork, stub } from './stubs.mjs';

const result = (more) => ({ type: 'result', subtype: 'success', is_error: false, ...more });
const said = (text) => ({ type: 'item.completed', item: { type: 'agent_message', text } });
const chunk = (content) => ({ type: 'message', role: 'assistant', content, delta: true });
const EVENTS = {
  claude: {
    answer: [{ type: 'system' }, result({ result: 'All good.', total_cost_usd: 0.25 })],
    error: [result({ is_error: true, result: 'Out of quota' })],
  },
  codex: {
    answer: [
      { type: 'error', message: 'Reconnecting' },
      said('Let me look.'),
      said('All good.'),
      { type: 'turn.completed' },
    ],
    error: [said('Let me look.'), { type: 'turn.failed', error: { message: 'Out of quota' } }],
  },
  gemini: {
    answer: [
      chunk('Let me look.'),
      { type: 'tool_use', tool_name: 'glob' },
      chunk('All '),
      chunk('good.'),
      { type: 'result', status: 'success' },
    ],
    error: [chunk('Let'), { type: 'result', status: 'error', error: { message: 'Out of quota' } }],
  },
};

/** Adds a launcher whose preset finds a stub, which prints these events and exits with 0. */
async function add(server, agent, preset, events, ...options) {
  const lines = events.map((event) => JSON.stringify(event)).join('\n');
  const script = `cat > $HERE/prompt; echo "$@" > $HERE/argv; cat <<'END'\nA banner\n${lines}\nEND`;
  const command = stub(script, preset);
  const args = ['launcher', 'add', agent, '--queue', 'default', '--preset', preset, ...options];
  const added = await server.cli(args, { env: { PATH: `${command.folder}:/usr/bin:/bin` } });
  assert.equal(added.code, 0, added.stderr);
  const isListening = (endpoint) => endpoint.agent === agent && endpoint.listening;
  await until(async () => (await server.json('endpoint', 'list')).some(isListening));
  return command;
}

for (const [preset, { answer, error }] of Object.entries(EVENTS)) {
  test(`${preset}: an error with exit 0 fails, and a second launcher is told of it`, async (t) => {
    const server = await serve(t);
    await server.json('queue', 'set', 'default', '--backoff', '1s');
    await add(server, 'first', preset, error);
    const second = await add(server, 'second', preset, answer);
    const { reply, run } = await server.json('send', 'review this');
    assert.equal(reply, 'All good.');
    const [failed, completed] = (await server.json('runs', 'get', run.id)).attempts;
    assert.deepEqual([failed.agent, completed.agent], ['first', 'second']);
    assert.match(failed.error, /Out of quota/);
    assert.equal(completed.cost_usd, preset === 'claude' ? 0.25 : undefined);
    assert.match(second.read('prompt'), /Out of quota.*review this/s);
    assert.doesNotMatch(second.read('argv'), /review this|dangerous|bypass|yolo/i);
  });
}

test('a preset gets the history, earlier turns and schema, and may fence its JSON', async (t) => {
  const server = await serve(t);
  const claude = await add(server, 'a', 'claude', [result({ result: '```json\n{"ok":1}\n```' })]);
  const sender = await server.sender();
  await sender.post({ text: 'first turn', thread: 't' });
  const history = [{ role: 'assistant', text: 'from before' }];
  const schema = { required: ['ok'] };
  const { json } = await sender.post({ text: '/clear', thread: 't', history, schema });
  assert.equal(json.reply, '{"ok":1}');
  assert.match(claude.read('prompt'), /^\w.*from before.*first turn.*"required".*\/clear/s);
});

test('read-only, codex is kept from other folders, from the store and from each MCP server', async (t) => {
  const server = await serve(t);
  const config = join(server.userHome, '.codex');
  mkdirSync(config);
  const codex = await add(server, 'a', 'codex', EVENTS.codex.answer, '--dir', server.userHome);
  // Added after the launcher was.
  writeFileSync(
    join(config, 'config.toml'),
    '\ufeff[mcp_servers."my \\"files\\""]\r\ncommand = "x"\r\n[mcp_servers.web]\r\nurl = "https://x/secret"\r\n',
  );
  await server.json('send', 'hello');
  const argv = codex.read('argv');
  for (const part of [
    '":root" = "deny"',
    `"${server.home}" = "deny"`,
    `"${codex.path}" = "read"`,
    `'my "files"' = { command = "none", enabled = false }`,
    'web = { url = "http://127.0.0.1", enabled = false }',
  ]) {
    assert.ok(argv.includes(part), `${part} in ${argv}`);
  }
});

test("a variant of a preset's command is prompted and read as the preset is", async (t) => {
  const server = await serve(t);
  const command = stub(`echo '${JSON.stringify(result({ result: 'Varied.' }))}'`);
  await server.json('launcher', 'add', 'a', '--queue=default', '--like=claude', '--', command.path);
  assert.equal((await server.json('send', 'hello')).reply, 'Varied.');
});

test('gemini giving up midway is a failure, though it then reports success', async (t) => {
  const server = await serve(t);
  await server.json('queue', 'set', 'default', '--attempts', '1');
  const gaveUp = { type: 'error', severity: 'error', message: 'Maximum session turns exceeded' };
  await add(server, 'a', 'gemini', [chunk('First'), gaveUp, { type: 'result', status: 'success' }]);
  const { code, stdout, stderr } = await server.cli(['send', 'hello']);
  assert.equal(code, 1);
  assert.match(stdout + stderr, /Maximum session turns/);
});

test('over MCP too, a preset gets the whole of a long history and schema', async (t) => {
  const server = await serve(t);
  const command = stub(`cat > $HERE/prompt; echo '${JSON.stringify(result({ result: '{}' }))}'`);
  startWork(t, server, await server.agent(), command, '--like', 'claude');
  const [text, description] = ['é'.repeat(40_000), 'x'.repeat(40_000)];
  const message = { text: 'go', history: [{ role: 'user', text }], schema: { description } };
  assert.equal((await (await server.sender()).post(message)).json.reply, '{}');
  assert.ok(command.read('prompt').includes(text) && command.read('prompt').includes(description));
});
