import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CLI, launch, scratch } from '../support/process.mjs';
import { Server } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import { ENV, Host, file } from './support.mjs';

const DESK = '10.77.0.1';

/** A server on the usual port of a host whose bridge, `lan`, others plug into. */
async function startDesk(t) {
  const desk = await Host.create(t);
  await desk.ip(
    // Left alone, a bridge takes its lowest port's address, and cuts off the hosts that knew the old one.
    'link add name lan address 02:00:00:00:00:01 type bridge',
    `address add ${DESK}/24 dev lan`,
    'link set dev lan up',
  );
  const server = Object.assign(new Server(), { port: 7373 });
  t.after(() => server.stop('SIGKILL'));
  await server.start({ wrapper: desk.wrapper });
  return { desk, server, restart: () => server.restart('SIGKILL', { wrapper: desk.wrapper }) };
}

/** `switchboard work` on a host of its own. Its command notes its start, then waits to be let go. */
async function startWorker(t, { desk, server }, number, env = {}) {
  const [name, folder] = [`host${number}`, scratch()];
  const host = await Host.create(t, desk);
  await desk.ip(
    `link add ${name} type veth peer name eth0 netns ${host.pid}`,
    `link set ${name} master lan up`,
  );
  await host.ip(`address add 10.77.0.1${number}/24 dev eth0`, 'link set eth0 up');
  const { slug, token, lan } = await server.agent(name, '--queue', 'build');
  const script = `text=$(cat); echo "$$ $SWITCHBOARD_TODO_ID" >> started
    until [ -e go ]; do sleep 0.05; done; printf '%s by ${name}' "$text"`;
  const [program, ...args] = [
    ...host.wrapper,
    CLI,
    'work',
    '--url',
    lan.url,
    '--',
    'sh',
    '-c',
    script,
  ];
  const credentials = { SWITCHBOARD_TOKEN: token, SWITCHBOARD_FINGERPRINT: lan.fingerprint };
  const running = launch(program, args, {
    cwd: folder,
    env: { ...ENV, HOME: folder, ...credentials, ...env },
  });
  t.after(() => running.child.kill('SIGKILL'));
  const log = join(folder, 'started');
  const jobs = () =>
    [...(existsSync(log) ? readFileSync(log, 'utf8') : '').matchAll(/(\d+) (\w+)\n/g)].map(
      ([, pid, id]) => ({ id, isRunning: () => existsSync(`/proc/${pid}`) }),
    );
  return {
    host,
    slug,
    running,
    jobs,
    firstJob: () =>
      until(() => {
        assert.ok(!running.done, running.stderr);
        return jobs()[0];
      }, `${name} to start a job`),
    letGo: () => writeFileSync(join(folder, 'go'), ''),
    cable: (state) => desk.ip(`link set ${name} ${state}`),
  };
}

const submit = (server, text) => server.json('send', '--async', '--channel', 'build', text);
const completed = async (server) => (await server.json('queue', 'list'))[0].completed;

test('a fresh folder listens on loopback only, and each listener opens when it is needed', async (t) => {
  const { desk, server } = await startDesk(t);
  const ipv4 = async () => {
    const all = await desk.listening();
    return all.filter((address) => !address.startsWith('[::1]:'));
  };
  assert.deepEqual(await ipv4(), ['127.0.0.1:7373']);
  await server.json('webhook', 'add', 'repo', '--kind', 'github', '--channel', 'triage');
  await server.json('lan', 'on', DESK);
  assert.deepEqual(await ipv4(), [`${DESK}:7374`, '127.0.0.1:7373', '127.0.0.1:7375']);
  assert.equal((await server.json('lan', 'on', '0.0.0.0')).url, `https://${DESK}:7374`);
  await server.json('lan', 'off');
  assert.deepEqual(await ipv4(), ['127.0.0.1:7373', '127.0.0.1:7375']);
});

test('an address that has gone is a visible state, and loopback carries on', async (t) => {
  const { desk, server, restart } = await startDesk(t);
  const { url } = await server.json('lan', 'on', DESK);
  const ca = file((await server.json('lan', 'certificate')).certificate);
  const problem = async () => (await server.json('status')).lan.problem;

  await desk.ip(`address del ${DESK}/24 dev lan`, 'address add 10.88.0.1/24 dev lan');
  assert.match(await until(problem), /10.77.0.1 is not a network address .* It has 10.88.0.1/);
  await restart();
  assert.match((await server.cli(['status'])).stdout, /Needs you +Other machines cannot reach/);
  assert.equal(await desk.run('curl', '-sS', server.url), 'ok');

  await desk.ip(`address add ${DESK}/24 dev lan`);
  await until(async () => !(await problem()));
  assert.equal(await desk.run('curl', '-sS', '--cacert', ca, url), 'ok');
});

test('three hosts drain one queue through a cut cable, a revocation and a crash', async (t) => {
  const site = await startDesk(t);
  const { server } = site;
  await server.json('lan', 'on', DESK);
  const ids = [];
  for (let n = 0; n < 12; n++) ids.push((await submit(server, `job ${n}`)).runId);
  const workers = [];
  for (const number of [1, 2, 3]) workers.push(await startWorker(t, site, number));
  const [steady, flaky, revoked] = workers;
  const [, stranded, abandoned] = await Promise.all(workers.map((worker) => worker.firstJob()));

  await flaky.cable('down');
  flaky.letGo();
  await until(() => !stranded.isRunning());
  await server.json('endpoint', 'revoke', revoked.slug);
  assert.equal((await revoked.running.ended).code, 4);
  assert.ok(!abandoned.isRunning());

  await site.restart();
  steady.letGo();
  await until(async () => (await completed(server)) === ids.length - 1);
  await flaky.cable('up');
  await until(async () => (await completed(server)) === ids.length, 'the last reply', 60_000);

  for (const [n, id] of ids.entries()) {
    const { reply, attempts } = await server.json('runs', 'get', id);
    assert.equal(reply, `job ${n} by ${id === stranded.id ? 'host2' : 'host1'}`);
    const outcomes = attempts.map(({ outcome }) => outcome);
    assert.deepEqual(outcomes, id === abandoned.id ? ['revoked', 'completed'] : ['completed']);
  }
  assert.deepEqual(
    workers.map((worker) => worker.jobs().length),
    [11, 1, 1],
  );
});

test('a host that comes back stops the command whose lease it has lost', async (t) => {
  const site = await startDesk(t);
  const { server } = site;
  await server.json('lan', 'on', DESK);
  await server.json('queue', 'set', 'build', '--lease', '3s');
  const { runId } = await submit(server, 'job');
  const flaky = await startWorker(t, site, 1);
  const job = await flaky.firstJob();
  await flaky.cable('down');
  (await startWorker(t, site, 2)).letGo();
  assert.equal((await server.json('runs', 'wait', runId)).reply, 'job by host2');

  await flaky.cable('up');
  await until(() => !job.isRunning(), 'the command to be stopped', 60_000);
  assert.ok(!flaky.running.done);
});

test('a worker with the wrong fingerprint never shows its credential', async (t) => {
  const site = await startDesk(t);
  await site.server.json('lan', 'on', DESK);
  const worker = await startWorker(t, site, 1, { SWITCHBOARD_FINGERPRINT: 'ab'.repeat(32) });
  const { code, stderr } = await worker.running.ended;
  assert.equal(code, 4);
  assert.match(stderr, /another fingerprint/);
  assert.equal((await site.server.json('endpoint', 'list'))[0].last_used_at, null);
});
