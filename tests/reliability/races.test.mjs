import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertHas, untilListening, untilTodos } from '../support/expect.mjs';
import { framed, MODERN } from '../support/mcp.mjs';
import { openSocket, wholePost } from '../support/raw.mjs';
import { assertSound, count } from '../support/store.mjs';
import { staffed } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

const atOnce = (length, act) => Promise.all(Array.from({ length }, act));

test('50 claimers on one queue get each todo exactly once', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const agents = [agent, await server.agent('second')];
  const submit = (_, n) => sender.submit({ text: 'x', thread: n % 5 ? null : 't' });
  const sent = await atOnce(150, submit);
  const done = [];
  const working = atOnce(50, async (_, n) => {
    while (done.length < 300) {
      const { lease } = await agents[n % 2].claim({ wait_seconds: 1 });
      if (lease) done.push((await agents[n % 2].call('complete', { ...lease, reply: 'r' })).id);
    }
  });
  await Promise.all([working, atOnce(150, submit).then((more) => sent.push(...more))]);
  assert.deepEqual(done.sort(), sent.sort());
  assert.equal(await count(server, 'attempts'), 300);
  await assertSound(server.database);
});

test('a revocation and a completion have one winner', async (t) => {
  const { server, sender } = await staffed(t);
  for (const channel of ['a', 'b', 'c']) {
    const agent = await server.agent('racer', '--queue', channel);
    await atOnce(60, () => sender.submit({ text: 'x', channel }));
    const claims = await atOnce(60, () => agent.claim());
    let revoked = false;
    const revoking = server.json('endpoint', 'revoke', agent.slug).then(() => (revoked = true));
    const outcomes = await atOnce(60, async (_, n) => {
      await sleep(n * 2);
      const [{ lease }, tooLate] = [claims[n], revoked];
      const { json } = await agent.rpc('tools/call', {
        name: 'complete',
        arguments: { ...lease, reply: 'r' },
      });
      const won = json.result?.isError === false;
      assert.ok(!(won && tooLate), 'a completion landed after the revocation had returned');
      return [lease.id, won ? 'completed 1' : 'pending 0'];
    });
    await revoking;
    const todos = await server.json('runs', 'list', '--queue', channel, '--limit', '60');
    assert.deepEqual(
      new Map(todos.map(({ id, status, attempt }) => [id, `${status} ${attempt}`])),
      new Map(outcomes),
    );
  }
});

test('a stop and a completion have one winner, and everyone hears the same one', async (t) => {
  const { sender, agent } = await staffed(t);
  for (let round = 0; round < 40; round++) {
    const mode = round % 2 ? 'hard' : 'soft';
    const posted = sender.post({ text: 'x' });
    const { lease } = await agent.claim();
    const [stopped, completed] = await Promise.all([
      sleep(round % 7).then(() => sender.stop(lease.id, mode)),
      agent.attempt('complete', { ...lease, reply: 'r' }),
    ]);
    const status = stopped.json.status === 'completed' ? 'completed' : `stopped_${mode}`;
    const lost = status === 'stopped_hard';
    assertHas(completed, lost ? { error: 'lease_lost' } : { status });
    assertHas((await sender.get(`/runs/${lease.id}`)).json, {
      status,
      reply: lost ? undefined : 'r',
    });
    assert.equal((await posted).json.run.status, status);
  }
});

test('30 identical keyed submissions make one todo, and all get its reply', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const posted = atOnce(30, () =>
    sender.post({ text: 'x' }, { headers: { 'idempotency-key': 'k' } }),
  );
  await agent.call('complete', { ...(await agent.claim()).lease, reply: 'once' });
  const answers = await posted;
  assert.ok(answers.every(({ json }) => json.reply === 'once'));
  assert.equal(answers.filter(({ headers }) => headers.has('idempotent-replayed')).length, 29);
  assert.equal(await count(server, 'todos'), 1);
});

/** Sends a request again and again, hanging up later each time: from mid-header to after the answer. */
async function hangUpAtEachStep(server, bytes, afterEach) {
  const partial = [20, bytes.indexOf('\r\n\r\n') + 4, bytes.length - 1].map((length) => [
    length,
    5,
  ]);
  const whole = [0, 1, 2, 4, 8, 16, 64].map((delay) => [bytes.length, delay]);
  for (const [length, delay] of [...partial, ...whole]) {
    const { socket } = await openSocket(server, bytes.slice(0, length));
    if (delay) await sleep(delay);
    socket.destroy();
    await afterEach?.(length === bytes.length);
  }
}

function toolCall(agent, name, args) {
  const { headers, body } = framed(MODERN, 'tools/call', { name, arguments: args });
  return wholePost(`/mcp/${agent.slug}`, body, { token: agent.token, ...headers });
}

test('a sender that hangs up makes a whole todo or none, and does not cancel it', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const bytes = wholePost('/ingress', { text: 'x' }, { token: sender.token });
  await hangUpAtEachStep(server, bytes, async (wasWhole) => {
    if (!wasWhole) assert.equal(await count(server, 'todos'), 0);
  });
  const waiting = await openSocket(
    server,
    wholePost('/ingress', { text: 'last', priority: 1 }, { token: sender.token }),
  );
  await until(async () => (await untilTodos(server)).title === 'last');
  waiting.socket.destroy();
  const { todo, lease } = await agent.claim();
  assert.equal(todo.text, 'last');
  assert.equal((await agent.call('complete', { ...lease, reply: 'r' })).status, 'completed');
  assert.equal(await count(server, "todos WHERE status != 'pending'"), 1);
  assert.equal(await count(server, 'messages'), await count(server, 'todos'));
  await assertSound(server.database);
});

test('a claimer that hangs up while it waits is handed nothing', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const bytes = toolCall(agent, 'claim_next', { wait_seconds: 50 });
  const waiting = await openSocket(server, bytes);
  await untilListening(server, agent);
  waiting.socket.destroy();
  await hangUpAtEachStep(server, bytes);
  await untilListening(server, agent, 0);
  const id = await sender.submit({ text: 'x' });
  assertHas((await agent.claim()).todo, { id, attempt: 1 });
});

test('a claim whose answer is lost strands nothing', async (t) => {
  const { server, sender, agent } = await staffed(t);
  await server.json('queue', 'set', 'default', '--attempts', '20');
  const id = await sender.submit({ text: 'x' });
  await hangUpAtEachStep(
    server,
    toolCall(agent, 'claim_next', { wait_seconds: 0, lease_ttl_seconds: 1 }),
  );
  // Long enough for the minute's grace that follows a stall of the machine.
  const lease = await until(async () => (await agent.claim()).lease, 'the todo', 90_000);
  assert.deepEqual(await agent.call('complete', { ...lease, reply: 'r' }), {
    id,
    status: 'completed',
  });
});

test('a holder that hangs up on complete can repeat it, and it is recorded once', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const posted = sender.post({ text: 'x' });
  const completion = { ...(await agent.claim()).lease, reply: 'r' };
  await hangUpAtEachStep(server, toolCall(agent, 'complete', completion));
  assert.equal((await agent.call('complete', completion)).status, 'completed');
  assert.equal((await posted).json.reply, 'r');
  assert.equal(await count(server, "audit WHERE action = 'todo.complete'"), 1);
});
