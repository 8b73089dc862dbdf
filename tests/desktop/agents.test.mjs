import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { agentAt } from '../support/callers.mjs';
import { workspace } from './support/desktop.mjs';

const revealed = async (page) =>
  agentAt({ url: await page.code('URL'), token: await page.code('Credential') });
const verbsOf = async (agent) =>
  (await agent.rpc('tools/list')).json.result.tools.map(({ name }) => name).sort();

test('a vend grants what was picked, a replacement ends the old one, and revoking says what it interrupts', async (t) => {
  const { desk, page } = await workspace(t, 'Agents');
  await page.submit('Vend endpoint', { Agent: 'two words', Queues: 'review, docs' }, 'Read only');
  await page.click('Vend');
  await page.sees('is not usable');
  assert.equal(await page.value('Queues'), 'review, docs');
  await page.fill({ Agent: 'reader', 'Expires after': 'Never' });
  await page.click('Vend');
  const reader = await revealed(page);
  await page.click('Done');
  assert.deepEqual(await verbsOf(reader), ['get_todo', 'list_todos']);
  await page.sees('No expiry', 'reader');

  await page.click('Replace', 'reader');
  await page.click('Worker');
  await page.fill({ 'May send work to': 'tests' });
  await page.click('Replace');
  const worker = await revealed(page);
  await page.click('Done');
  assert.equal((await reader.rpc('tools/list')).status, 401);
  assert.equal((await verbsOf(worker)).length, 9);

  await desk.json('send', '--async', '--channel', 'docs', 'Hold this');
  const { todo } = await worker.claim();
  await page.sees('Working on 1', 'reader');
  await page.click('Revoke', 'reader');
  await page.sees('This interrupts 1 todo');
  assert.equal(await page.focused(), 'Cancel');
  await page.click('Revoke');
  await page.sees('2 revoked or expired');
  assert.equal((await worker.rpc('tools/list')).status, 401);
  assert.equal((await desk.json('runs', 'get', todo.id)).status, 'pending');
});

test('a custom launcher starts from a preset’s exact command, and its output is live', async (t) => {
  const { desk, page } = await workspace(t);
  desk.install('codex', 'exit 1');
  await page.go('Agents');
  await page.click('Add launcher');
  const exact = await page.code('Exact command');
  assert.ok(exact.startsWith(join(desk.programs, 'codex')), exact);
  await page.click('Customise');
  assert.equal(await page.value('Command'), exact);

  await page.click('Read its answer as that of Codex');
  const script = 'echo thinking >&2; until [ -e go ]; do sleep 0.05; done; cat';
  await page.fill({ Agent: 'parrot', Queues: 'default', Command: `sh -c '${script}` });
  await page.click('Add');
  await page.sees('quotes do not pair up');
  await page.fill({ Command: `sh -c '${script}'` });
  await page.click('Add');
  await page.sees(script, 'parrot');

  await desk.json('send', '--async', 'Pieces of eight');
  await page.go('Todos');
  await page.click('Pieces of eight');
  await page.sees('thinking', 'Live output');
  // Given no folder, it runs in an empty one and not in the owner's home.
  await desk.output('touch', [join(desk.home, 'work/go')]);
  await page.sees('Pieces of eight', 'Reply from parrot');

  await page.go('Agents');
  await page.click('Remove', 'Launchers');
  await page.click('Remove');
  await page.sees('No launchers');
});

test('connecting writes the client’s configuration, and shows its first real call', async (t) => {
  const { desk, page } = await workspace(t);
  mkdirSync(join(desk.userHome, '.cursor'));
  const servers = () =>
    JSON.parse(readFileSync(join(desk.userHome, '.cursor/mcp.json'), 'utf8')).mcpServers;
  await page.go('Agents');
  await page.click('Connect', 'Cursor');
  await page.click('Connect');
  await page.sees('Waiting for its first call. Start or restart Cursor');

  const { url, headers } = servers().switchboard;
  const cursor = agentAt({ url, token: headers.Authorization.replace('Bearer ', '') });
  await cursor.call('list_todos');
  await page.sees('Its first call has arrived');
  await page.click('Done');

  await page.click('Disconnect', 'Cursor');
  await page.click('Disconnect');
  await page.sees('1 revoked or expired');
  await page.gone('Disconnect');
  assert.equal(servers()?.switchboard, undefined);
});

test('the doctor names a problem with its fix, and sees it mended', async (t) => {
  const { desk, page } = await workspace(t);
  desk.install('helper', 'cat');
  await page.call('launcher.add', {
    agent: 'helper',
    queues: ['default'],
    options: { command: ['helper'] },
  });
  await desk.output('rm', [join(desk.programs, 'helper')]);
  const { fix } = (await page.call('doctor')).find(({ verdict }) => verdict === 'problem');

  await page.go('Doctor');
  await page.sees(fix);
  desk.install('helper', 'cat');
  await page.click('Check again');
  await page.gone(fix);
});
