import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { agentAt, request } from '../support/callers.mjs';
import {
  assertHas,
  assertRefused,
  assertToolError,
  statusOf,
  untilListening,
  untilTodos,
} from '../support/expect.mjs';
import { REVISIONS, listen, speak } from '../support/mcp.mjs';
import { count } from '../support/store.mjs';
import { serve, staffed } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

const days = ({ created_at, expires_at }) =>
  (Date.parse(expires_at) - Date.parse(created_at)) / 86_400_000;
const assertCutOff = async (agent) =>
  assertRefused(await agent.rpc('tools/list'), 401, 'unauthorized');

test('a credential is revealed once, and stored as its digest', async (t) => {
  const { server, sender, agent } = await staffed(t);
  assert.match(agent.token, /^sbk_[\w-]{43}$/);
  assert.match(sender.token, /^sbi_[\w-]{43}$/);
  const block = (bearer) => ({
    mcpServers: {
      switchboard: { type: 'http', url: agent.url, headers: { Authorization: `Bearer ${bearer}` } },
    },
  });
  assertHas(agent, {
    url: `${server.url}/mcp/${agent.slug}`,
    mcp_json: block(agent.token),
    mcp_json_env: block('${SWITCHBOARD_TOKEN_WORKER}'),
  });
  for (const grant of [sender, agent]) {
    const digest = createHash('sha256').update(grant.token).digest('hex');
    assert.equal(await count(server, `grants WHERE digest = '${digest}'`), 1);
    assert.equal(days(grant), 90);
  }
  assert.equal((await server.sender('ci', '--expires', 'never')).expires_at, null);

  await agent.rpc('tools/list');
  const [listed] = await server.json('endpoint', 'list');
  assertHas(listed, { slug: agent.slug, agent: 'worker', state: 'active', token: undefined });
  assert.ok(
    agent.token.startsWith(listed.prefix) && listed.prefix.length <= 12 && listed.last_used_at,
  );
});

test('a run at trace level leaves no credential in the log, an answer or any file', async (t) => {
  const fromEnvironment = 'canary-from-the-environment';
  const SWITCHBOARD_INGRESS_TOKENS = JSON.stringify({ [fromEnvironment]: { subject: 'env' } });
  const { server, sender, agent } = await staffed(t, {
    env: { SWITCHBOARD_LOG: 'trace', SWITCHBOARD_INGRESS_TOKENS },
  });
  const id = await sender.submit({ text: 'x' });
  const { lease } = await agent.claim();
  await agent.call('complete', { ...lease, reply: 'r' });
  const tokens = [sender.token, agent.token, fromEnvironment];
  const seen = [];
  for (const token of tokens) {
    const paths = [
      '/ingress',
      `/ingress?token=${token}`,
      `/runs?token=${token}`,
      `/mcp/${token}`,
      `/${token}`,
    ];
    for (const path of paths) {
      for (const body of [undefined, { text: '/sb ping' }, '{']) {
        seen.push((await request(server.url + path, { token, body })).text);
      }
    }
    for (const revision of REVISIONS)
      seen.push((await speak({ ...agent, token }, revision, 'tools/list')).text);
    const env = { SWITCHBOARD_SENDER_TOKEN: token };
    seen.push(JSON.stringify(await server.cli(['send', 'x', '--async'], { env })));
  }
  tokens.push((await server.json('endpoint', 'replace', agent.slug)).token, lease.lease_token);
  await server.json('revoke-all', '--yes');
  for (const command of [['audit'], ['status'], ['sender', 'list'], ['endpoint', 'list']]) {
    seen.push(JSON.stringify(await server.json(...command)));
  }
  await until(() => server.log.includes('revoke'), 'the log to catch up');
  await server.stop('SIGKILL');

  const files = readdirSync(server.home, { withFileTypes: true }).filter((entry) => entry.isFile());
  assert.ok(files.some(({ name }) => name === 'switchboard.db-wal'));
  seen.push(
    server.log,
    ...files.map(({ name }) => readFileSync(join(server.home, name), 'latin1')),
  );
  for (const token of tokens)
    assert.ok(
      seen.every((text) => !text.includes(token.slice(-20))),
      token,
    );
  const aboutTheRun = server.log.split('\n').filter((line) => line.includes(id));
  for (const action of ['dispatch', 'claim', 'complete']) {
    assert.ok(
      aboutTheRun.some((line) => line.includes(action)),
      `${action} is logged with its run`,
    );
  }
});

const ENDINGS = {
  'endpoint revoke': ({ slug }) => ['endpoint', 'revoke', slug],
  'endpoint replace': ({ slug }) => ['endpoint', 'replace', slug],
  'agent remove': () => ['agent', 'remove', 'worker'],
  'revoke-all': () => ['revoke-all', '--yes'],
};
for (const [name, command] of Object.entries(ENDINGS)) {
  test(`${name} answers open waits, closes streams and returns leases unspent`, async (t) => {
    const server = await serve(t);
    const agent = await server.agent();
    const id = (await server.json('send', 'x', '--async')).runId;
    await agent.claim();
    const waits = [
      agent.attempt('get_todo', { id, wait_seconds: 50 }),
      agent.attempt('claim_next', { wait_seconds: 50 }),
    ];
    const bell = await listen(agent, ['default']);
    await untilListening(server, agent, 2);

    await server.json(...command(agent));
    await assertCutOff(agent);
    assertHas(await server.json('runs', 'get', id), { status: 'pending', attempt: 0 });
    for (const result of await Promise.all(waits)) assertToolError(result, 'forbidden', /revoked/);
    await bell.ended;
    assert.ok(bell.messages.at(-1).result);
    await server.restart();
    await assertCutOff(agent);
    assert.equal((await server.json('endpoint', 'list'))[0].state, 'revoked');
  });
}

test("revoking a sender holds its pending work and stops its claimed work, and nobody else's", async (t) => {
  const { server, sender, agent } = await staffed(t);
  const second = await server.sender();
  const claimed = await sender.submit({ text: 'x' });
  await agent.claim();
  const waiting = sender.post({ text: 'x' });
  const pending = (await untilTodos(server, 2)).id;
  const kept = await second.submit({ text: 'x' });

  await server.json('sender', 'revoke', 'ci', '--prefix', sender.prefix);
  assertRefused(await waiting, 401, 'unauthorized');
  assertRefused(await sender.post({ text: 'x' }), 401, 'unauthorized');
  const statuses = await Promise.all([claimed, pending, kept].map((id) => statusOf(server, id)));
  assert.deepEqual(statuses, ['stopped_hard', 'held', 'pending']);
  assertToolError(await agent.attempt('claim', { id: pending }), 'conflict');
  await server.json('runs', 'approve', pending);
  await agent.call('claim', { id: pending });

  await server.json('sender', 'revoke', 'ci');
  assertRefused(await second.post({ text: 'x' }), 503, 'disabled');
  assert.equal(await statusOf(server, pending), 'claimed');
});

test('a replacement keeps the terms and the submissions, and its revocation covers them', async (t) => {
  const server = await serve(t);
  const terms = [
    '--queue',
    'a',
    '--verb',
    'get_todo',
    '--send-to',
    'b',
    '--expires',
    '10d',
    '--rate',
    '500',
  ];
  const old = await server.agent('boss', ...terms);
  const { id } = await old.call('dispatch', { text: 'x', queue: 'b' });
  const next = agentAt(await server.json('endpoint', 'replace', old.slug, '--queue', 'c'));

  assertHas(next, { agent: 'boss', queues: ['c'], verbs: old.verbs, send_to: ['b'], rate: 500 });
  assert.equal(days(next), 10);
  assert.equal((await next.call('get_todo', { id })).todo.status, 'pending');
  assert.equal((await server.cli(['endpoint', 'replace', old.slug])).code, 6);
  await server.json('endpoint', 'revoke', next.slug);
  assert.equal(await statusOf(server, id), 'held');
});

test('expiry answers an open wait, and ends a sender too', async (t) => {
  const server = await serve(t);
  const sender = await server.sender('ci', '--expires', '5s');
  const agent = await server.agent('a', '--queue', 'q', '--expires', '5s');
  assertToolError(await agent.attempt('claim_next', { wait_seconds: 50 }), 'forbidden', /expired/);
  await assertCutOff(agent);
  assertRefused(await sender.post({ text: 'x' }), 503, 'disabled');
  await server.sender('other');
  assertRefused(await sender.post({ text: 'x' }), 401, 'unauthorized', /expired/);
});
