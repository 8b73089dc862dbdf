import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertHas, assertRefused, assertToolError, statusOf } from '../support/expect.mjs';
import { ROOT, launch } from '../support/process.mjs';
import { head, openSocket } from '../support/raw.mjs';
import { assertSound, count, query } from '../support/store.mjs';
import { serve, staffed } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

const MIB = 1024 * 1024;
const MIGRATIONS = readdirSync(join(ROOT, 'migrations'))
  .sort()
  .map((name) => join(ROOT, 'migrations', name));
const write = (server, sql) => query(server.database, sql, { write: true });

test('a backup taken under load is whole, and restores as documented', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const sent = [];
  let loading = true;
  const load = async () => {
    while (loading) {
      sent.push(await sender.submit({ text: 'x'.repeat(5000) }));
      await agent.call('complete', { ...(await agent.claim()).lease, reply: 'r' });
    }
  };
  const running = Promise.all([load(), load(), load()]);
  await until(() => sent.length >= 50);
  const before = [...sent];
  const { path } = await server.json('backup', 'copy.db').finally(() => (loading = false));
  await running;
  const after = await sender.submit({ text: 'after the backup' });
  await assertSound(path);

  await server.stop('SIGKILL');
  for (const end of ['', '-wal', '-shm']) rmSync(server.database + end);
  copyFileSync(path, server.database);
  await server.start();
  const restored = (await server.json('runs', 'list', '--limit', '100000')).map(({ id }) => id);
  assert.ok(before.every((id) => restored.includes(id)) && !restored.includes(after));
  assert.equal((await sender.post({ text: '/sb ping' })).json.reply, 'pong');
});

test('an older store is copied before it is migrated', async (t) => {
  const { server, sender } = await staffed(t);
  const id = await sender.submit({ text: 'from the first version' });
  await server.stop();
  const later = MIGRATIONS.slice(1)
    .map((path) => readFileSync(path, 'utf8'))
    .join('');
  const undo = [...later.matchAll(/^CREATE (TABLE|INDEX) (\w+)/gm)].map(
    ([, kind, name]) => `DROP ${kind} IF EXISTS ${name};`,
  );
  await write(server, `${undo.join('')} DELETE FROM _sqlx_migrations WHERE version > 1`);

  await server.start();
  assert.equal(await statusOf(server, id), 'pending');
  assert.equal(await count(server, '_sqlx_migrations'), MIGRATIONS.length);
  const copy = { database: join(server.home, 'switchboard.before-migration-2.db') };
  assert.deepEqual([await count(copy, '_sqlx_migrations'), await count(copy, 'todos')], [1, 1]);
  await assertSound(copy.database);
});

test('migrations have the same bytes in every checkout', async () => {
  const { stdout } = await launch('git', ['check-attr', 'eol', ...MIGRATIONS], { cwd: ROOT }).ended;
  assert.equal(stdout.match(/eol: lf$/gm).length, MIGRATIONS.length);
  for (const path of MIGRATIONS) assert.ok(!readFileSync(path).includes('\r'), path);
});

const rewrite = (change) => (server) =>
  writeFileSync(server.database, change(readFileSync(server.database)));
const UNUSABLE = {
  'from a newer build': [
    (server) =>
      write(server, "INSERT INTO _sqlx_migrations VALUES (9999, 'future', 0, 1, x'00', 0)"),
    /newer Switchboard/,
  ],
  'that is not a database': [rewrite(() => 'my notes\n'.repeat(999)), /damaged.*Restore a backup/],
  'that was cut short': [rewrite((bytes) => bytes.subarray(0, bytes.length / 2)), /damaged/],
  'with ruined pages': [rewrite((bytes) => bytes.fill(0x55, 5 * 4096, 12 * 4096)), /damaged/],
};
for (const [which, [spoil, message]] of Object.entries(UNUSABLE)) {
  test(`a store ${which} gets a clear message and is left untouched`, async (t) => {
    const { server, sender } = await staffed(t);
    await sender.submit({ text: 'x' });
    await server.stop();
    await spoil(server);
    const before = readFileSync(server.database);
    const { code, stderr } = await server.cli(['serve', '--port', '0'], { timeout: 30_000 });
    assert.equal(code, 1);
    assert.match(stderr, message);
    assert.ok(stderr.includes(server.database) && before.equals(readFileSync(server.database)));
  });
}

/** A server whose files can be kept from growing, which fails its writes as a full disk does. */
async function withDisk(t) {
  const staff = await staffed(t, { wrapper: ['sh', '-c', 'trap "" XFSZ; exec "$@"', 'sh'] });
  async function limit(bytes) {
    const args = [`--pid=${staff.server.running.child.pid}`, `--fsize=${bytes}:`];
    assertHas(await launch('prlimit', args).ended, { code: 0 });
  }
  const fill = (room = 0) => limit(statSync(`${staff.server.database}-wal`).size + room);
  return { ...staff, fill, free: () => limit('unlimited') };
}
const ON_LINUX = { skip: process.platform !== 'linux' };

test(
  'a full disk gives 503, loses nothing, and is recovered from without a restart',
  ON_LINUX,
  async (t) => {
    const { server, sender, agent, fill, free } = await withDisk(t);
    await sender.submit({ text: 'claimed' });
    const completion = { ...(await agent.claim()).lease, reply: 'r' };
    const kept = [await sender.submit({ text: 'pending' })];

    await fill(200_000);
    const post = () => sender.post({ text: 'x'.repeat(20_000), async: true });
    for (let round = 0; round < 5; round++) {
      for (const answer of await Promise.all(Array.from({ length: 8 }, post))) {
        if (answer.status === 202) kept.push(answer.json.runId);
        else assertRefused(answer, 503, 'unavailable', /disk/);
      }
    }
    await fill(-200_000);
    assert.ok((await post()).headers.get('retry-after'));
    assertToolError(await agent.attempt('complete', completion), 'unavailable');
    assertToolError(await agent.attempt('claim_next', { wait_seconds: 0 }), 'unavailable');
    assert.equal((await sender.get(`/runs/${completion.id}`)).json.status, 'claimed');
    assert.equal((await server.json('status')).attention, 1);

    await free();
    assert.equal((await agent.call('complete', completion)).status, 'completed');
    for (const id of kept.sort()) assertHas((await agent.claim()).todo, { id, attempt: 1 });
    assert.equal(await count(server, 'todos'), kept.length + 1);
    assert.equal((await server.json('status')).attention, 0);
    await assertSound(server.database);
  },
);

test(
  'a revocation that cannot be saved is enforced, and saved once it can be',
  ON_LINUX,
  async (t) => {
    const { server, sender, agent, fill, free } = await withDisk(t);
    const other = await server.sender('other');
    const id = await other.submit({ text: 'x' });
    await agent.claim();
    const submitted = await sender.submit({ text: 'x' });
    const assertCutOff = async () => {
      assertRefused(await agent.rpc('tools/list'), 401, 'unauthorized');
      assertRefused(await sender.post({ text: '/sb help' }), 401, 'unauthorized');
    };

    await fill();
    for (const command of [
      ['endpoint', 'revoke', agent.slug],
      ['sender', 'revoke', 'ci'],
    ]) {
      const { code, stderr } = await server.cli(command);
      assert.equal(code, 1);
      assert.match(stderr, /in force but not saved/);
    }
    await assertCutOff();
    await free();
    await until(async () => (await statusOf(server, submitted)) === 'held');
    await server.restart('SIGKILL');
    await assertCutOff();
    assertHas(await server.json('runs', 'get', id), { status: 'pending', attempt: 0 });
  },
);

test('the WAL stays bounded beside clients that have stopped reading', async (t) => {
  const server = await serve(t);
  const sender = await server.sender('ci', '--scope', 'dispatch', '--scope', 'runs:read');
  const text = 'x'.repeat(MIB - 100);
  const id = await sender.submit({ text });
  for (const path of [`/runs/${id}`, `/runs/${id}?wait=600`, '/runs?limit=200']) {
    const { socket } = await openSocket(
      server,
      head('GET', path, { token: sender.token }).repeat(50),
    );
    socket.pause();
  }
  let largest = 0;
  for (let n = 0; n < 64; n++) {
    await sender.submit({ text });
    largest = Math.max(largest, statSync(`${server.database}-wal`).size);
  }
  t.diagnostic(`the WAL reached ${(largest / MIB).toFixed(1)} MiB while 64 MiB were written`);
  assert.ok(largest <= 24 * MIB);
});
