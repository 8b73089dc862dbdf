import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import { addLauncher, gated, reaches, stub, stubborn, submit } from './stubs.mjs';

const launcher = async (server) => (await server.json('launcher', 'list'))[0];

test('an empty queue starts nothing, and the credential is never shown', async (t) => {
  const server = await serve(t);
  const command = gated();
  const added = await addLauncher(server, command);
  assert.doesNotMatch(JSON.stringify(added), /sbk_/);
  const endpoint = await until(async () =>
    (await server.json('endpoint', 'list')).find(({ listening }) => listening),
  );
  assert.deepEqual([endpoint.slug, endpoint.expires_at], [added.slug, null]);
  assert.ok(!command.has('starts'));
  assert.equal((await server.cli(['endpoint', 'replace', added.slug])).code, 6);
});

test('a launcher that cannot work is refused, and nothing is made', async (t) => {
  const server = await serve(t);
  const add = (...rest) => server.cli(['launcher', 'add', 'a', '--queue', 'q', ...rest]);
  for (const [rest, cause] of [
    [['--', 'no-such-program'], /No program "no-such-program"/],
    [['--', 'wc -w'], /No shell reads the command/],
    [['--dir', '/no/such', '--', 'cat'], /not a folder/],
    [['--preset', 'codex', '--', 'cat'], /cannot be used with/],
    [[], /required/],
  ]) {
    const { code, stderr } = await add(...rest);
    assert.equal(code, 2, stderr);
    assert.match(stderr, cause);
  }
  assert.deepEqual(await server.json('agent', 'list'), []);
  assert.equal((await add('--', 'cat')).code, 0);
  assert.equal((await add('--', 'cat')).code, 6);
});

test('no more than --concurrency run at once, and their output is live', async (t) => {
  const server = await serve(t);
  const command = stub('echo thinking >&2; until [ -e $HERE/go ]; do sleep 0.05; done');
  const ids = [await submit(server), await submit(server), await submit(server)];
  await addLauncher(server, command, '--concurrency', '2');
  for (const id of ids.slice(0, 2)) {
    await until(async () => (await server.json('launcher', 'output', id)).output === 'thinking\n');
  }
  assert.equal((await server.json('runs', 'get', ids[2])).status, 'pending');
  command.touch('go');
  for (const id of ids) await reaches(server, id, 'completed');
});

test('three failures pause it, across a restart, until it is resumed', async (t) => {
  const server = await serve(t);
  await server.json('queue', 'set', 'default', '--attempts', '9', '--backoff', '0s');
  const command = stub(
    'echo >> $HERE/starts; [ -e $HERE/fixed ] || { echo no quota >&2; exit 1; }',
  );
  await addLauncher(server, command);
  const id = await submit(server);
  await until(async () => (await server.json('runs', 'get', id)).attempts[2]?.outcome);
  await server.restart();
  const { state, paused_reason } = await launcher(server);
  assert.deepEqual([state, command.lines('starts').length], ['paused', 3]);
  assert.match(paused_reason, /no quota/);
  assert.equal((await server.json('status')).level, 'attention');
  command.touch('fixed');
  assert.equal((await server.json('launcher', 'resume', 'stub')).state, 'active');
  await reaches(server, id, 'completed');
});

test("the day's cap pauses it, across a restart", async (t) => {
  const server = await serve(t);
  await addLauncher(server, stub('cat'), '--per-day', '2', '--concurrency', '4');
  const ids = [await submit(server), await submit(server), await submit(server)];
  await reaches(server, ids[1], 'completed');
  await server.restart();
  const { state, launched_today } = await launcher(server);
  assert.deepEqual([state, launched_today], ['paused', 2]);
  assert.equal((await server.cli(['launcher', 'resume', 'stub'])).code, 6);
  assert.equal((await server.json('runs', 'get', ids[2])).status, 'pending');
});

for (const signal of ['SIGKILL', 'SIGTERM']) {
  test(`${signal} in mid-job leaves no orphan, and the job runs again for free`, async (t) => {
    const server = await serve(t);
    await server.json('queue', 'set', 'default', '--attempts', '1');
    const command = stubborn('[ -e $HERE/again ] || wait');
    await addLauncher(server, command);
    const id = await submit(server);
    await command.started();
    await server.stop(signal);
    await command.gone();
    command.touch('again');
    await server.start();
    assert.equal((await reaches(server, id, 'completed')).attempt, 1);
  });
}

test('a job that finishes while the server quits, or after a soft stop, is kept', async (t) => {
  const server = await serve(t);
  const command = gated();
  await addLauncher(server, command);
  const id = await submit(server);
  await until(() => command.has('starts'));
  await server.json('runs', 'stop', id);
  const stopping = server.stop();
  await until(() => server.log.includes('shutting down'));
  command.touch('go');
  assert.equal((await stopping).code, 0);
  await server.start();
  assert.equal((await reaches(server, id, 'stopped_soft')).reply, 'finished\n');
});

test('a command that a service manager stops along with the server costs no attempt', async (t) => {
  const server = await serve(t);
  await server.json('queue', 'set', 'default', '--attempts', '1');
  const command = gated();
  await addLauncher(server, command);
  const id = await submit(server);
  const pid = await until(() => command.lines('starts')[0]);
  const stopping = server.stop();
  await until(() => server.log.includes('shutting down'));
  process.kill(Number(pid), 'SIGTERM');
  await stopping;
  command.touch('go');
  await server.start();
  assert.equal((await reaches(server, id, 'completed')).attempt, 1);
});
