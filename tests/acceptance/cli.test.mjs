import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertHas } from '../support/expect.mjs';
import { changingNothing } from '../support/store.mjs';
import { Installation, serve, staffed } from '../support/switchboard.mjs';

test('every command has help with an example of itself, and takes --json', async () => {
  const installation = new Installation();
  async function check(path) {
    const { code, stdout } = await installation.cli([...path, '--help']);
    assert.equal(code, 0);
    assert.match(stdout, new RegExp(`Examples?:\\n[^]*switchboard ${path.join(' ')}`));
    assert.match(stdout, /--json/);
    const listed =
      stdout.match(/^Commands:\n((?: .*\n)+)/m)?.[1].match(/(?<=^ {2})[a-z-]+/gm) ?? [];
    const commands = listed.filter((name) => name !== 'help');
    for (const name of commands) await check([...path, name]);
    return commands;
  }
  const commands = await check([]);
  for (const name of 'serve status agent endpoint sender revoke-all send runs queue audit backup'.split(
    ' ',
  )) {
    assert.ok(commands.includes(name), name);
  }
  for (const shell of ['bash', 'zsh', 'fish', 'powershell']) {
    assert.match((await installation.cli(['completions', shell])).stdout, /revoke-all/);
  }
});

test('each kind of failure has its exit code, and its error in both forms', async (t) => {
  const { server, sender } = await staffed(t);
  const id = await sender.submit({ text: 'x' });
  const asSender = { SWITCHBOARD_SENDER_TOKEN: sender.token };
  const failures = [
    [2, 'nonsense'],
    [2, 'send'],
    [2, 'send x --priority 101'],
    [2, 'send x --wait soon'],
    [2, 'send x --schema missing.json'],
    [2, 'send x', { SWITCHBOARD_URL: server.url }],
    [2, 'agent add a:b'],
    [2, 'endpoint vend a'],
    [2, 'endpoint vend a --queue q --verb fly'],
    [2, 'sender add a --scope admin'],
    [2, 'queue set q --attempts 0'],
    [2, 'revoke-all'],
    [3, 'status', new Installation().env],
    [3, 'send x', new Installation().env],
    [4, 'send x', { SWITCHBOARD_SENDER_TOKEN: 'sbi_wrong' }],
    [4, 'runs list', asSender],
    [4, `runs retry ${id}`, asSender],
    [5, 'runs get td_ffff'],
    [5, 'endpoint revoke nobody'],
    [5, 'sender revoke nobody'],
    [5, 'agent remove nobody'],
    [6, `runs retry ${id}`],
    [6, `runs approve ${id}`],
    [6, `backup ${server.database}`],
  ];
  await changingNothing(server, async () => {
    for (const [code, line, env] of failures) {
      const plain = await server.cli(line.split(' '), { env });
      assert.deepEqual(
        [plain.code, plain.stdout, plain.stderr.length > 10],
        [code, '', true],
        line,
      );
      const json = await server.cli([...line.split(' '), '--json'], { env });
      assert.deepEqual(
        [json.code, Object.keys(JSON.parse(json.stdout))],
        [code, ['error', 'message']],
        line,
      );
    }
  });
});

test('a new folder has an owner, and empty lists', async (t) => {
  const server = await serve(t);
  const status = await server.json('status');
  assertHas(status, { url: server.url, ingress: 'disabled', lan: null });
  assert.ok(status.owner.name);
  for (const noun of ['agent', 'endpoint', 'sender', 'runs', 'queue']) {
    assert.deepEqual(await server.json(noun, 'list'), []);
  }
});

test('agents are registered by name or by a vend, and their history outlives them', async (t) => {
  const { server, sender, agent } = await staffed(t);
  assert.equal((await server.json('agent', 'add', ' Claude')).name, 'claude');
  const vend = async (name) =>
    (await server.cli(['endpoint', 'vend', name, '--queue', 'q'])).stderr;
  assert.doesNotMatch(await vend('claude'), /Registered/);
  assert.match(await vend('codex'), /Registered.*codex/);
  const id = await sender.submit({ text: 'x' });
  await agent.call('complete', { ...(await agent.claim()).lease, reply: 'r' });
  await server.json('agent', 'remove', 'worker');
  assert.deepEqual(
    (await server.json('agent', 'list')).map(({ name }) => name),
    ['claude', 'codex'],
  );
  assert.equal((await server.json('runs', 'get', id)).agent, 'worker');
});

test('the owner sets up, pauses, stops, retries and prunes', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const settings = ['--lease', '90s', '--attempts', '1', '--backoff', '15m'];
  assertHas(await server.json('queue', 'set', 'Default', ...settings), {
    name: 'default',
    health: 'idle',
    lease_seconds: 90,
    max_attempts: 1,
    backoff_seconds: 900,
  });
  await server.json('queue', 'pause', 'default');
  const [first, second] = [await sender.submit({ text: 'x' }), await sender.submit({ text: 'x' })];
  const elsewhere = await sender.submit({ text: 'x', channel: 'other' });
  assert.equal((await agent.claim({ wait_seconds: 0 })).todo, undefined);
  assertHas(await server.json('queue', 'resume', 'default'), {
    pending: 2,
    claimed: 0,
    health: 'working',
  });

  assert.equal((await server.cli(['runs', 'wait', first, '--wait', '1s'])).code, 7);
  await agent.call('fail', { ...(await agent.claim()).lease, error: 'broken' });
  assert.equal((await server.cli(['runs', 'wait', first])).code, 1);
  assertHas(await server.json('runs', 'retry', first), { status: 'pending', attempt: 0 });
  await agent.call('complete', { ...(await agent.claim()).lease, reply: 'mended' });
  assertHas(await server.cli(['runs', 'wait', first]), { code: 0, stdout: 'mended\n' });

  await server.json('runs', 'stop', '--queue', 'default', '--hard');
  const listed = async (...filter) =>
    (await server.json('runs', 'list', ...filter)).map(({ id }) => id);
  assert.deepEqual(await listed('--status', 'stopped_hard'), [second]);
  assert.deepEqual(await listed('--queue', 'default', '--limit', '1'), [second]);
  assert.equal((await server.json('runs', 'prune', '--older-than', '30d')).count, 0);
  assert.equal((await server.json('runs', 'prune', '--older-than', '0s')).count, 2);
  assert.deepEqual(await listed(), [elsewhere]);
});

test('search finds words of texts and replies, and takes any typing as words', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const crash = await sender.submit({ text: 'Why does the parser crash?' });
  await agent.call('complete', {
    ...(await agent.claim()).lease,
    reply: 'A null pointer in the café module',
  });
  const japanese = await sender.submit({ text: 'この差分をレビューして parser', channel: 'other' });
  const found = async (words, ...filter) =>
    (await server.json('runs', 'list', `--search=${words}`, ...filter)).map(({ id }) => id);

  assert.deepEqual(await found('parser'), [japanese, crash]);
  assert.deepEqual(await found('parser', '--queue', 'default'), [crash]);
  for (const words of ['CRASHES', 'parser pointer', 'cafe', 'poin', '"null']) {
    assert.deepEqual(await found(words), [crash], words);
  }
  assert.deepEqual(await found('差分'), [japanese]);
  for (const words of ['absent', 'parser OR absent', 'text:parser', 'NEAR(', '*', '"', "'; --"]) {
    assert.deepEqual(await found(words), [], words);
  }
  await server.json('runs', 'prune', '--older-than', '0s');
  assert.deepEqual(await found('pointer'), []);
});
