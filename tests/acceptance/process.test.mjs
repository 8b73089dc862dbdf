import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertHas, assertRefused, untilListening, untilTodos } from '../support/expect.mjs';
import { listen } from '../support/mcp.mjs';
import { Installation, serve, staffed } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

test('the data folder and all in it are for the owner only', async (t) => {
  const { server } = await staffed(t);
  const backup = join(server.userHome, 'copy.db');
  await server.json('backup', backup);
  const inside = readdirSync(server.home, { recursive: true }).map((name) =>
    join(server.home, name),
  );
  assert.ok(inside.includes(server.database));
  for (const path of [server.home, backup, ...inside])
    assert.equal(statSync(path).mode & 0o077, 0, path);
});

test('it listens on loopback only', { skip: process.platform !== 'linux' }, async (t) => {
  const server = await serve(t);
  const port = server.port.toString(16).toUpperCase().padStart(4, '0');
  const read = (name) =>
    existsSync(`/proc/net/${name}`) ? readFileSync(`/proc/net/${name}`, 'utf8') : '';
  const bound = (name) =>
    [...read(name).matchAll(new RegExp(`: (\\w+):${port} \\S+ 0A`, 'g'))].map(([, at]) => at);
  assert.deepEqual(bound('tcp'), ['0100007F']);
  const hasLoopback6 = /^0{31}1 /m.test(read('if_inet6'));
  assert.deepEqual(bound('tcp6'), hasLoopback6 ? ['00000000000000000000000001000000'] : []);
});

test('a folder has one server, until that one is killed', async (t) => {
  const server = await serve(t);
  const second = await server.cli(['serve', '--port', '0']);
  assert.notEqual(second.code, 0);
  assert.match(second.stderr, /already/);
  assert.equal((await server.json('status')).url, server.url);
  await server.restart('SIGKILL');
});

test('the port is the flag, else the variable, else the setting, and a taken one is an error', async (t) => {
  const taken = String((await serve(t)).port);
  const other = await serve(t, { env: { SWITCHBOARD_PORT: taken } });
  await other.json('settings', '--port', taken);
  await other.stop();
  const bySetting = new Installation({ SWITCHBOARD_HOME: other.home });
  for (const installation of [new Installation({ SWITCHBOARD_PORT: taken }), bySetting]) {
    const { code, stderr } = await installation.cli(['serve']);
    assert.equal(code, 1);
    assert.ok(stderr.includes(taken), stderr);
  }
  const byVariable = bySetting.launch(['serve'], { env: { SWITCHBOARD_PORT: '0' } });
  t.after(() => byVariable.child.kill('SIGKILL'));
  await until(() => byVariable.stderr.includes('listening'));
});

test('quitting lets holders finish, answers every wait, and loses nothing', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const finishing = sender.post({ text: 'finishes in time' });
  const quick = (await agent.claim()).lease;
  const outlasting = sender.post({ text: 'outlasts the server' });
  const slow = (await agent.claim()).lease;
  const unclaimed = sender.post({ text: 'x', channel: 'other', wait: 600 });
  await untilTodos(server, 3);
  const [claiming, bell] = [
    agent.call('claim_next', { wait_seconds: 50 }),
    await listen(agent, ['default']),
  ];
  await untilListening(server, agent, 2);

  const ended = server.stop('SIGTERM');
  assert.deepEqual(await claiming, { empty: true });
  const refused = await sender.post({ text: 'too late' });
  assertRefused(refused, 503, 'unavailable');
  assert.ok(refused.headers.get('retry-after'));
  await agent.call('complete', { ...quick, reply: 'just made it' });
  assert.equal((await finishing).json.reply, 'just made it');
  for (const answer of [await outlasting, await unclaimed]) assert.equal(answer.status, 202);
  await bell.ended;
  assertHas(await ended, { code: 0, stdout: '' });

  await server.start();
  assert.equal((await agent.call('complete', { ...slow, reply: 'r' })).status, 'completed');
  assert.deepEqual(
    (await server.json('runs', 'list')).map(({ status }) => status),
    ['pending', 'completed', 'completed'],
  );
});
