import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertSound, count, query } from '../support/store.mjs';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import { SEED, seeded } from './random.mjs';

const KILLS = Number(process.env.SOAK_KILLS ?? 20);
/** Checking the whole store after each kill grows with it, so the long form starts afresh at times. */
const KILLS_PER_STORE = 50;
const random = seeded('kill');

/** Callers that keep a record of what they were told, and go on until the server dies. */
async function mixedLoad(server, { sender, agent }, told) {
  async function submit() {
    const key = `key ${told.keys++}`;
    const thread = random.pick([null, null, `t${random.below(20)}`]);
    const body = { text: key.padEnd(random.pick([20, 20, 6000]), '.'), thread, async: true };
    const post = async () => {
      const answer = await sender.post(body, { headers: { 'idempotency-key': key } });
      assert.equal(answer.status, 202, answer.text);
      told.submitted.set(answer.json.runId, key);
      told.unanswered.delete(post);
    };
    told.unanswered.add(post);
    await post();
  }
  async function work() {
    const { lease } = await agent.claim({ wait_seconds: 1 });
    if (!lease) return;
    const verb = random.pick(['complete', 'complete', 'complete', 'release', 'fail']);
    await agent.call('heartbeat', lease);
    const reply = `by ${lease.lease_token.slice(-6)}`;
    await agent.call(verb, { ...lease, reply, error: 'e' });
    if (verb !== 'complete') return;
    assert.ok(!told.completed.has(lease.id), `${lease.id} was completed twice`);
    told.completed.set(lease.id, reply);
  }
  async function revoke() {
    const subject = `s${told.keys++}`;
    const passing = await server.sender(subject);
    await passing.submit({ text: 'x', channel: 'aside' });
    await server.json('sender', 'revoke', subject);
    told.revoked.push(passing);
  }
  const untilKilled = async (act) => {
    try {
      for (;;) await act();
    } catch (error) {
      const lostServer = error.cause?.code || /no_server|stopped before/.test(error.message);
      if (!lostServer || !server.running.child.killed) throw error;
    }
  };
  await Promise.all([submit, submit, submit, work, work, work, work, revoke].map(untilKilled));
}

async function assertKept(server, told) {
  await assertSound(server.database);
  const rows = await query(
    server.database,
    `SELECT printf('td_%014x', id) AS id, status, rtrim(text, '.') AS key, group_concat(reply) AS reply
     FROM todos JOIN messages ON messages.todo_id = id
     LEFT JOIN attempts ON attempts.todo_id = id AND outcome = 'completed'
     WHERE queue = 'default' GROUP BY id`,
  );
  const stored = new Map(rows.map((row) => [row.id, row]));
  assert.equal(new Set(rows.map(({ key }) => key)).size, rows.length, 'a key made two todos');
  for (const [id, key] of told.submitted) assert.equal(stored.get(id)?.key, key, `${id} was lost`);
  for (const [id, reply] of told.completed) {
    assert.deepEqual([stored.get(id).status, stored.get(id).reply], ['completed', reply]);
  }
  const subjects = told.revoked.map(({ subject }) => `'http:${subject}'`);
  assert.equal(
    await count(server, `todos WHERE status = 'held' AND user_id IN (${subjects})`),
    subjects.length,
  );
  for (const sender of told.revoked) assert.equal((await sender.post({ text: 'x' })).status, 401);
}

for (let first = 1; first <= KILLS; first += KILLS_PER_STORE) {
  const last = Math.min(KILLS, first + KILLS_PER_STORE - 1);
  test(`nothing acknowledged is lost in kills ${first} to ${last} (seed ${SEED})`, async (t) => {
    const server = await serve(t);
    const callers = { sender: await server.sender(), agent: await server.agent() };
    await server.json('queue', 'set', 'default', '--backoff', '0s');
    const told = {
      keys: 0,
      submitted: new Map(),
      unanswered: new Set(),
      completed: new Map(),
      revoked: [],
    };

    for (let kill = first; kill <= last; kill++) {
      const [completions, revocations] = [told.completed.size, told.revoked.length];
      const killing = async () => {
        await until(() => told.completed.size > completions && told.revoked.length > revocations);
        await sleep(random.below(150));
        await server.stop('SIGKILL');
      };
      await Promise.all([mixedLoad(server, callers, told), killing()]);
      await server.start();
      await assertKept(server, told);
      // A caller that heard nothing sends again, and must not get a second todo.
      for (const post of told.unanswered) await post();
    }
    assert.equal(await count(server, "todos WHERE queue = 'default'"), told.submitted.size);
    t.diagnostic(
      `${told.submitted.size} submissions, ${told.completed.size} completions, ${told.revoked.length} revocations`,
    );
  });
}
