import assert from 'node:assert/strict';
import { launch } from './process.mjs';

/** Rows as the `sqlite3` program sees them, so that the server is not its own witness. */
export async function query(database, sql, { write = false } = {}) {
  const flags = ['-json', '-cmd', '.timeout 20000', ...(write ? [] : ['-readonly'])];
  const { code, stdout, stderr } = await launch('sqlite3', [...flags, database, sql]).ended;
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout || '[]');
}

export async function count(server, rows) {
  return (await query(server.database, `SELECT count(*) AS n FROM ${rows}`))[0].n;
}

export async function assertSound(database) {
  assert.deepEqual(await query(database, 'PRAGMA integrity_check'), [{ integrity_check: 'ok' }]);
  const miscounted = [
    'held',
    'pending',
    'claimed',
    'completed',
    'failed',
    'stopped_soft',
    'stopped_hard',
  ].map(
    (status) =>
      `${status} != (SELECT count(*) FROM todos WHERE queue = name AND status = '${status}')`,
  );
  assert.deepEqual(
    await query(database, `SELECT * FROM queues WHERE ${miscounted.join(' OR ')}`),
    [],
  );
}

// When a credential was last used is the one thing that a refused request may move.
const STATE = [
  ...['todos', 'messages', 'attempts', 'audit', 'queues', 'agents'].map(
    (table) => `* FROM ${table}`,
  ),
  'id, name, terms, digest, rate, expires_at, ending FROM grants',
].map((rows) => `SELECT ${rows};`);

/** Runs `work`, and fails if any todo, queue, grant or audit entry is different afterwards. */
export async function changingNothing(server, work) {
  const sql = `SELECT hex(sha3_query('${STATE.join('')}')) AS digest`;
  const before = await query(server.database, sql);
  await work();
  assert.deepEqual(await query(server.database, sql), before, 'the store changed');
}
