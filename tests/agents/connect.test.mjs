import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { agentAt } from '../support/callers.mjs';
import { scratch } from '../support/process.mjs';
import { serve } from '../support/switchboard.mjs';

const FILES = {
  'claude-code': '.claude.json',
  codex: '.codex/config.toml',
  gemini: '.gemini/settings.json',
  cursor: '.cursor/mcp.json',
  vscode: '.config/Code/User/mcp.json',
  opencode: '.config/opencode/opencode.json',
  'claude-desktop': '.config/Claude/claude_desktop_config.json',
};
const read = (path) => fs.readFileSync(path, 'utf8');
const connect = (server, client) => server.json('connect', client, '--queue', 'review');

function put(path, contents) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, contents);
  return path;
}

/** What an endpoint answers to whoever has only this text of a configuration. */
async function statusWith(text) {
  const [url, token] = [text.match(/http:[^"]+\/mcp\/[^"]+/)[0], text.match(/sbk_[\w-]+/)[0]];
  return (await agentAt({ url, token }).rpc('tools/list')).status;
}

test('each client gets a working entry in an owner-only file, and loses it again', async (t) => {
  const server = await serve(t);
  for (const [client, file] of Object.entries(FILES)) {
    const connected = await connect(server, client);
    assert.equal(connected.path, join(server.userHome, file));
    assert.doesNotMatch(JSON.stringify(connected), /sbk_/);
    assert.equal(fs.statSync(connected.path).mode & 0o777, 0o600);
    const first = read(connected.path);
    assert.equal(await statusWith(first), 200);

    await connect(server, client);
    const second = read(connected.path);
    assert.equal(second.match(/sbk_/g).length, 1);
    assert.deepEqual([await statusWith(first), await statusWith(second)], [401, 200]);

    await server.json('disconnect', client);
    assert.doesNotMatch(read(connected.path), /switchboard/);
    assert.equal(await statusWith(second), 401);
    assert.equal((await server.cli(['disconnect', client])).code, 5);
  }
});

const JSONC = `// Mine.
{
\t"theme": "dark", /* at night */
\t"big": 12345678901234567890,
\t"mcpServers": {
\t\t// Keep this one.
\t\t"other": { "command": "other" },
\t},
}
`;
const TOML = `# Mine.
model = "o9" # the best

[mcp_servers.other]
command = "other"

[tui]
theme = "dark"
# The end.
`;

test('comments, other entries and line endings are kept, and the old file is backed up', async (t) => {
  const server = await serve(t);
  for (const [client, text] of [
    ['gemini', JSONC],
    ['gemini', JSONC.replaceAll('\n', '\r\n')],
    ['codex', TOML],
    ['codex', TOML.replaceAll('\n', '\r\n')],
    ['codex', '# Only a comment.\n'],
    ['codex', 'mcp_servers.other.command = "other"\n'],
    ['codex', 'mcp_servers = { other = { command = "other" } }\n'],
  ]) {
    const path = put(join(server.userHome, FILES[client]), text);
    const { backup } = await connect(server, client);
    assert.equal(read(backup), text);
    await connect(server, client);
    assert.equal(await statusWith(read(path)), 200);
    await server.json('disconnect', client);
    assert.equal(read(path).replace('}}', '} }'), text);
  }
});

test('a file that is empty, has a byte-order mark or repeats a key is understood', async (t) => {
  const server = await serve(t);
  for (const contents of [
    '',
    '\ufeff{"a": "é"}',
    Buffer.from('\ufeff{"a": "é"}', 'utf16le'),
    '{"mcpServers": null}',
    '{"mcpServers": {}, "mcpServers": {}}',
  ]) {
    const path = put(join(server.userHome, FILES.cursor), contents);
    const { slug } = await connect(server, 'cursor');
    assert.ok(JSON.parse(read(path)).mcpServers.switchboard.url.endsWith(slug));
  }
});

test('a file that does not parse is left alone, unquoted, and nothing is vended', async (t) => {
  const server = await serve(t);
  for (const [client, text] of [
    ['cursor', '{"key": "hush" "b": 1}'],
    ['cursor', '["hush"]'],
    ['cursor', '{"mcpServers": ["hush"]}'],
    ['codex', 'a = 1\nkey = "hush'],
    ['codex', 'mcp_servers = "hush"'],
  ]) {
    const path = put(join(server.userHome, FILES[client]), text);
    const { code, stderr } = await server.cli(['connect', client, '--queue', 'review']);
    assert.deepEqual([code, read(path), fs.readdirSync(dirname(path)).length], [2, text, 1]);
    assert.match(stderr, /left alone/);
    assert.doesNotMatch(stderr, /hush/);
  }
  assert.deepEqual(await server.json('endpoint', 'list'), []);
});

test("the file is where the CLI's environment says, and moves when that does", async (t) => {
  const server = await serve(t);
  const usual = (await connect(server, 'codex')).path;
  const env = { CODEX_HOME: scratch() };
  assert.equal((await server.cli(['connect', 'codex', '--queue', 'q'], { env })).code, 0);
  assert.equal(await statusWith(read(join(env.CODEX_HOME, 'config.toml'))), 200);
  assert.equal(read(usual), '');
});

test('OpenCode gets the form that its file already uses', async (t) => {
  const server = await serve(t);
  const path = put(join(server.userHome, `${FILES.opencode}c`), '{"mcp": {"servers": {}}}');
  await connect(server, 'opencode');
  assert.equal(JSON.parse(read(path)).mcp.servers.switchboard.type, 'remote');
});

test('a link is followed, and no token goes into the git work tree that it leads to', async (t) => {
  const server = await serve(t);
  const [dotfiles, link] = [scratch(), join(server.userHome, FILES['claude-code'])];
  fs.symlinkSync(join(dotfiles, 'claude.json'), link);
  await connect(server, 'claude-code');
  assert.equal(await statusWith(read(join(dotfiles, 'claude.json'))), 200);

  execFileSync('git', ['init', '-q', dotfiles]);
  const { token, token_variable, slug } = await connect(server, 'claude-code');
  assert.ok(fs.lstatSync(link).isSymbolicLink());
  assert.deepEqual(fs.readdirSync(dotfiles).sort(), ['.git', 'claude.json']);
  const { url, headers } = JSON.parse(read(link)).mcpServers.switchboard;
  assert.equal(token_variable, 'SWITCHBOARD_TOKEN_CLAUDE_CODE');
  assert.equal(headers.Authorization, 'Bearer ${SWITCHBOARD_TOKEN_CLAUDE_CODE}');
  assert.ok(url.endsWith(slug));
  assert.equal(await statusWith(JSON.stringify([url, token])), 200);
});

test('a bare dotfile repository makes the whole home folder a work tree', async (t) => {
  const server = await serve(t);
  execFileSync('git', ['init', '-q', '--bare', join(server.userHome, '.dotfiles')]);
  for (const client of Object.keys(FILES).filter((client) => client !== 'claude-desktop')) {
    const { path, token_variable } = await connect(server, client);
    assert.doesNotMatch(read(path), /sbk_/);
    assert.ok(read(path).includes(token_variable));
  }
  const refused = await server.cli(['connect', 'claude-desktop', '--queue', 'review']);
  assert.match(refused.stderr, /git work tree/);
  assert.equal((await server.json('endpoint', 'list')).length, 6);
});
