import assert from 'node:assert/strict';
import { connect, createServer } from 'node:net';
import { once } from 'node:events';
import { test } from 'node:test';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import { gated, isAlive, reaches, startWork, stub, stubborn, submit } from './stubs.mjs';

/** A way to the server that the test can cut. */
async function flakyLink(t, server) {
  const sockets = new Set();
  const link = { up: true };
  const proxy = createServer((near) => {
    if (!link.up) return near.destroy();
    const far = connect(server.port, '127.0.0.1');
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    const asServer = (bytes) => bytes.toString('latin1').replace(link.host, server.url.slice(7));
    near.on('data', (bytes) => far.write(asServer(bytes), 'latin1')).on('close', () => far.end());
    far.pipe(near);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  link.host = `127.0.0.1:${proxy.address().port}`;
  link.cut = () => {
    link.up = false;
    sockets.forEach((socket) => socket.destroy());
  };
  t.after(() => (link.cut(), proxy.close()));
  return link;
}

test('--once answers one todo and exits', async (t) => {
  const server = await serve(t);
  const ids = [await submit(server), await submit(server)];
  const work = startWork(t, server, await server.agent(), stub('cat'), '--once', '--json');
  const { code, stdout } = await work.ended;
  assert.deepEqual([code, JSON.parse(stdout)], [0, { id: ids[0], status: 'completed' }]);
  assert.equal((await server.json('runs', 'get', ids[1])).status, 'pending');
});

test('a wrong credential, URL or grant is an error at once', async (t) => {
  const server = await serve(t);
  const [one, other] = [await server.agent('one'), await server.agent('other')];
  const narrow = await server.agent('narrow', '--queue', 'q', '--verb', 'claim_next');
  const refused = async (endpoint, exit, cause) => {
    const { code, stderr } = await startWork(t, server, endpoint, stub('cat')).ended;
    assert.equal(code, exit, stderr);
    assert.match(stderr, cause);
  };
  await refused({ ...one, token: '' }, 2, /Set SWITCHBOARD_TOKEN/);
  await refused({ ...one, url: server.url }, 2, /whole URL/);
  await refused({ ...one, token: 'sbk_wrong' }, 4, /unknown, revoked or expired/);
  await refused({ ...one, token: other.token }, 4, /another endpoint/);
  await refused(narrow, 4, /needs heartbeat, complete, fail/);
  await server.stop();
  await refused(one, 3, /Nothing answered/);
});

test('a reply that is finished while the server is down arrives once it is back', async (t) => {
  const server = await serve(t);
  const command = gated();
  const work = startWork(t, server, await server.agent(), command);
  const id = await submit(server);
  await until(() => command.has('starts'));
  await server.stop('SIGKILL');
  command.touch('go');
  await until(() => !isAlive(command.lines('starts')[0]) && work.stderr.includes('Trying again'));
  await server.start();
  assert.equal((await reaches(server, id, 'completed')).reply, 'finished\n');
  assert.equal(command.lines('starts').length, 1);
  await reaches(server, await submit(server), 'completed');
});

test('a worker that was cut off stops its command on learning that the lease is lost', async (t) => {
  const server = await serve(t);
  await server.json('queue', 'set', 'default', '--lease', '2s');
  const [link, command, far] = [await flakyLink(t, server), stubborn(), await server.agent('far')];
  startWork(t, server, { ...far, url: `http://${link.host}/mcp/${far.slug}` }, command);
  const id = await submit(server);
  await command.started();
  link.cut();
  const near = await server.agent('near');
  const { lease } = await near.claim({ lease_ttl_seconds: 600 });
  assert.equal(lease.id, id);
  assert.ok(command.lines('pids').every(isAlive));
  link.up = true;
  await command.gone();
  assert.equal((await near.call('complete', { ...lease, reply: 'mine' })).status, 'completed');
});

test('quitting gives the todo back, and a kill leaves no orphan', async (t) => {
  const server = await serve(t);
  const [endpoint, id] = [await server.agent(), await submit(server)];
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    const command = stubborn();
    const work = startWork(t, server, endpoint, command);
    await command.started();
    work.child.kill(signal);
    await command.gone();
    if (signal === 'SIGKILL') break;
    assert.equal((await work.ended).code, 0);
    assert.equal((await reaches(server, id, 'pending')).attempt, 0);
  }
});

test('three failures in a row end it with 1, and a revocation with 4', async (t) => {
  const server = await serve(t);
  await server.json('queue', 'set', 'default', '--attempts', '9', '--backoff', '0s');
  const [endpoint, id] = [await server.agent(), await submit(server)];
  const failed = await startWork(t, server, endpoint, stub('exit 1')).ended;
  assert.equal(failed.code, 1);
  assert.match(failed.stderr, /error: .*failed three times/);
  assert.equal((await reaches(server, id, 'pending')).attempt, 3);
  const work = startWork(t, server, endpoint, stub('cat'));
  await reaches(server, id, 'completed');
  await server.json('endpoint', 'revoke', endpoint.slug);
  assert.equal((await work.ended).code, 4);
});
