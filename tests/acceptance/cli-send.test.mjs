import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertHas, statusOf } from '../support/expect.mjs';
import { CLI, launch } from '../support/process.mjs';
import { count } from '../support/store.mjs';
import { staffed } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

const CALLERS = {
  'the owner': async () => ({}),
  'a sender': async (server) => ({ SWITCHBOARD_SENDER_TOKEN: (await server.sender()).token }),
  'a sender that may only dispatch': async (server) => ({
    SWITCHBOARD_SENDER_TOKEN: (await server.sender('ci', '--scope', 'dispatch')).token,
    SWITCHBOARD_URL: `${server.url}/`,
  }),
};

/** Runs a command on a pseudo-terminal, which takes both of its outputs. */
const onTerminal = (server, line) =>
  launch('script', ['-qec', `'${CLI}' ${line}`, '/dev/null'], { env: server.env, input: null });

test('send joins its text and its input, and prints the reply alone', async (t) => {
  const { server, agent } = await staffed(t);
  const options = ['--thread', 't', '--priority', '-5', '--expires', '15m'];
  const sending = server.cli(['send', 'review this', ...options], { input: '-old\r\n+new\r\n' });
  const { todo, lease } = await agent.claim();
  assertHas(todo, {
    text: 'review this\n\n-old\r\n+new\r\n',
    user_id: 'cli:owner',
    thread_key: 'cli:default:t',
    priority: -5,
    context: { cwd: server.userHome },
  });
  await agent.call('complete', { ...lease, reply: 'fine\n' });
  assertHas(await sending, { code: 0, stdout: 'fine\n', stderr: '' });
});

test('send --json answers as /ingress does, and its exit code tells how the run went', async (t) => {
  const { server, agent } = await staffed(t);
  const receipt = await server.json('send', 'x', '--async', '--key', 'k');
  assert.deepEqual(Object.keys(receipt), ['runId', 'runUrl', 'threadKey']);
  const again = (...options) => server.cli(['send', 'x', '--key', 'k', '--json', ...options]);

  const impatient = await again('--wait', '1s');
  assert.deepEqual([impatient.code, JSON.parse(impatient.stdout).runId], [7, receipt.runId]);
  await agent.call('fail', { ...(await agent.claim()).lease, error: 'broken', retry: false });
  const failed = await again();
  assert.deepEqual(
    [failed.code, JSON.parse(failed.stdout).run],
    [1, { id: receipt.runId, status: 'failed' }],
  );
  assert.equal((await again('--priority', '1')).code, 6);
});

test('send says when it is waiting on a silent input', async (t) => {
  const { server, agent } = await staffed(t);
  const sending = server.launch(['send', 'first', '--async'], { input: null });
  await until(() => sending.stderr.includes('--no-stdin'));
  sending.child.stdin.end('at last');
  assert.equal((await agent.claim()).todo.text, 'first\n\nat last');
  assert.equal((await server.cli(['send', 'x', '--async', '--no-stdin'], { input: null })).code, 0);
});

for (const [who, environment] of Object.entries(CALLERS)) {
  test(`send as ${who} rides out a crash and a quit of the server`, async (t) => {
    const { server, agent } = await staffed(t);
    const sending = server.launch(['send', 'x'], { env: await environment(server) });
    t.after(() => sending.child.kill('SIGKILL'));
    await agent.call('release', (await agent.claim()).lease);
    await server.restart('SIGKILL');
    await server.restart('SIGTERM');
    await agent.call('complete', { ...(await agent.claim()).lease, reply: 'done' });
    assertHas(await sending.ended, { code: 0, stdout: 'done\n' });
    assert.equal(await count(server, 'todos'), 1);
  });

  test(`Ctrl-C on send as ${who} stops the run if it may`, async (t) => {
    const { server } = await staffed(t);
    const sending = server.launch(['send', 'x', '--channel', 'nobody'], {
      env: await environment(server),
    });
    await until(() => sending.stderr.includes('nobody'), 'the warning that nobody is listening');
    sending.child.kill('SIGINT');
    assertHas(await sending.ended, { code: 130, stdout: '' });
    const [{ id }] = await server.json('runs', 'list');
    assert.equal(await statusOf(server, id), who.includes('only') ? 'pending' : 'stopped_hard');
  });
}

test('a reader that leaves early is no error', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const id = await sender.submit({ text: 'x' });
  await agent.call('complete', { ...(await agent.claim()).lease, reply: 'line\n'.repeat(100_000) });
  for (const args of [
    ['runs', 'wait', id],
    ['runs', 'get', id, '--json'],
    ['audit'],
    ['completions', 'bash'],
    ['--help'],
  ]) {
    const running = server.launch(args);
    running.child.stdout.destroy();
    assertHas(await running.ended, { code: 0, stderr: '' });
  }
});

test("others' text cannot drive the terminal, and reaches a pipe unchanged", async (t) => {
  const { server, sender, agent } = await staffed(t);
  const marks = ['\x1b]52;c;', '\x07', '\x1b[2J', '\x9b', '\u202e', '\b'];
  const text = `begin ${marks.join('')} end`;
  const assertHarmless = (shown) => {
    assert.match(shown, /begin/);
    for (const mark of marks) assert.ok(!shown.includes(mark), JSON.stringify(shown));
  };
  const id = await sender.submit({ text, thread: text });
  const { lease } = await agent.claim();
  await agent.call('heartbeat', { ...lease, note: text });
  const waiting = onTerminal(server, `runs wait ${id}`);
  await until(() => waiting.stdout.includes('worker'), 'the terminal to show who has the todo');
  await agent.call('complete', { ...lease, reply: text });

  assertHarmless((await waiting.ended).stdout);
  for (const line of ['runs list', `runs get ${id}`, `runs get ${id} --json`]) {
    assertHarmless((await onTerminal(server, line).ended).stdout);
  }
  assert.equal((await server.cli(['runs', 'wait', id])).stdout, `${text}\n`);
});
