import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { request } from '../support/callers.mjs';
import { scratch } from '../support/process.mjs';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import { addWebhook, deliver, file, occupy, send, signed } from './support.mjs';

const MIB = 1024 * 1024;

const issue = (login, title = 'It breaks') =>
  JSON.stringify({ action: 'opened', issue: { number: 7, title }, sender: { login } });

const secretsOf = (server) =>
  readdirSync(server.home, { recursive: true }).filter((path) => path.includes('webhook-'));

test('a stranger’s signed issue starts no process until the owner approves it', async (t) => {
  const server = await serve(t);
  const log = join(scratch(), 'started');
  const command = ['sh', '-c', `echo "$SWITCHBOARD_TODO_ID" >> ${log}; echo done`];
  await server.json('launcher', 'add', 'bot', '--queue', 'triage', '--', ...command);
  const hook = await addWebhook(server, 'repo', '--allow', 'octocat');

  const strange = await deliver(hook, issue('stranger'));
  assert.deepEqual([strange.status, strange.json.status], [202, 'held']);
  // The queue hands out the oldest first, so once this has run the stranger's was passed over.
  const allowed = await deliver(hook, issue('octocat'));
  const done = await server.json('runs', 'wait', allowed.json.runId);
  assert.deepEqual([done.user_id, done.channel_id], ['webhook:repo', 'webhook:triage']);
  assert.equal(readFileSync(log, 'utf8'), `${done.id}\n`);

  await server.json('runs', 'approve', strange.json.runId);
  assert.equal((await server.json('runs', 'wait', strange.json.runId)).status, 'completed');
});

test('concurrent repeats, and a repeat after a crash, make one todo', async (t) => {
  const server = await serve(t);
  const hook = await addWebhook(server, 'repo');
  const body = issue('octocat');
  const options = { body, headers: signed(hook.secret, body) };
  const answers = await Promise.all(Array.from({ length: 30 }, () => send(hook.url, options)));
  assert.deepEqual(answers.map(({ status }) => status).sort(), [...Array(29).fill(200), 202]);

  await server.restart();
  assert.equal((await send(hook.url, options)).status, 200);
  assert.equal((await deliver(hook, '{"zen": "Keep it simple."}', 'ping')).status, 200);
  const [todo, ...others] = await server.json('runs', 'list');
  assert.deepEqual(others, []);
  const [delivery] = await server.json('webhook', 'deliveries', 'repo');
  assert.deepEqual([delivery.todo_id, delivery.event], [todo.id, 'issues.opened']);
});

test('the listener serves webhooks to any Host, and nothing else', async (t) => {
  const server = await serve(t);
  const [sender, agent] = [await server.sender(), await server.agent()];
  const hook = await addWebhook(server, 'Büro/ci');
  const { origin } = new URL(hook.url);
  for (const [path, token] of [
    ['/ingress', sender.token],
    ['/runs', sender.token],
    [new URL(agent.url).pathname, agent.token],
    ['/'],
    ['/healthz'],
    ['/hooks/'],
    ['/hooks/other'],
  ]) {
    const answer = await request(origin + path, { token, body: { text: 'hello' } });
    assert.equal(answer.status, 404, path);
  }
  assert.equal((await request(hook.url)).status, 405);
  const body = issue('octocat');
  const headers = { ...signed(hook.secret, body), host: 'tunnel.example' };
  const onMain = await request(hook.url.replace(origin, server.url), { body });
  assert.equal(onMain.status, 404);
  const fromPage = { ...headers, origin: 'https://tunnel.example' };
  assert.equal((await send(hook.url, { body, headers: fromPage })).status, 403);
  assert.equal((await send(hook.url, { body, headers })).status, 202);
});

test('a wrong signature is refused, and the owner can see why', async (t) => {
  const server = await serve(t);
  const hook = await addWebhook(server, 'repo');
  assert.equal((await deliver({ ...hook, secret: 'another' }, '{}', 'ping')).status, 401);
  assert.equal((await request(hook.url, { body: '{}' })).status, 401);
  const { stderr } = await server.cli(['webhook', 'deliveries', 'repo']);
  assert.match(stderr, /Refused .* signature does not match/);
});

test('a form body gives the same todo as JSON', async (t) => {
  const server = await serve(t);
  const payload = issue('octocat', 'C++ & 100% “naïve” 日本語');
  const texts = [];
  for (const body of [payload, new URLSearchParams({ payload }).toString()]) {
    const answer = await deliver(await addWebhook(server, 'repo'), body);
    texts.push((await server.json('runs', 'get', answer.json.runId)).text);
    await server.json('webhook', 'remove', 'repo');
  }
  assert.equal(texts[1], texts[0]);
  assert.ok(texts[0].endsWith(`\n${payload}`));
});

test('a secret file works however it was saved', async (t) => {
  const server = await serve(t);
  const secret = 'It’s a Secret to Everybody';
  const saved = [
    `${secret}\n`,
    `\ufeff${secret} \r\n`,
    Buffer.from(`\ufeff${secret}\r\n`, 'utf16le'),
  ];
  for (const [index, content] of saved.entries()) {
    const hook = await addWebhook(server, `hook${index}`, '--secret-file', file(content));
    assert.equal(hook.secret, null);
    assert.equal((await deliver({ ...hook, secret }, issue('octocat'))).status, 202);
  }
});

test('a generated Standard Webhooks secret signs as the specification says', async (t) => {
  const server = await serve(t);
  const hook = await server.json('webhook', 'add', 'pay', '--kind', 'standard', '--channel', 'q');
  const [body, sent] = ['{"type": "invoice.paid"}', Math.floor(Date.now() / 1000)];
  const key = Buffer.from(hook.secret.replace('whsec_', ''), 'base64');
  const tag = createHmac('sha256', key).update(`msg_1.${sent}.${body}`).digest('base64');
  const headers = {
    'Webhook-Id': 'msg_1',
    'Webhook-Timestamp': sent,
    'Webhook-Signature': `v1,${tag}`,
  };
  const { runId } = (await request(hook.url, { body, headers })).json;
  assert.equal((await server.json('runs', 'get', runId)).title, 'invoice.paid event from pay');
});

test('revoking ends a webhook, holds its work and deletes its secret', async (t) => {
  const server = await serve(t, { env: { SWITCHBOARD_LOG: 'trace' } });
  for (const revoke of [
    ['webhook', 'remove', 'repo'],
    ['revoke-all', '--yes'],
  ]) {
    const hook = await addWebhook(server, 'repo', '--auto');
    const { runId, status } = (await deliver(hook, issue('stranger'))).json;
    assert.deepEqual([status, secretsOf(server).length], ['pending', 1]);
    await server.json(...revoke);
    assert.equal((await deliver(hook, issue('another'))).status, 401);
    assert.equal((await server.json('runs', 'get', runId)).status, 'held');
    assert.deepEqual(await server.json('webhook', 'list'), []);
    await until(() => secretsOf(server).length === 0);
    const stored = [server.database, `${server.database}-wal`].filter(existsSync);
    for (const kept of [server.log, ...stored.map((path) => readFileSync(path))]) {
      assert.ok(!kept.includes(hook.secret));
    }
  }
});

test('a taken port is a visible problem that passes, never a move', async (t) => {
  const server = await serve(t);
  const { port } = await occupy(t);
  const args = ['webhook', 'add', 'repo', '--kind', 'github', '--channel', 'q', '--port', port];
  const refused = await server.cli(args.map(String));
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /already in use/);

  const hook = await addWebhook(server, 'repo');
  await server.stop();
  const squatter = await occupy(t, new URL(hook.url).port);
  await server.start();
  const [listed] = await server.json('webhook', 'list');
  assert.equal(listed.url, hook.url);
  assert.match(listed.problem, /already in use/);
  assert.equal((await server.json('status')).attention, 1);
  await squatter.free();
  await until(async () => !(await server.json('webhook', 'list'))[0].problem);
  assert.equal((await deliver(hook, issue('octocat'))).status, 202);
});

/** Sends the head of a request with a wrong signature, and `sent` of its `declared` bytes. */
async function begin(t, url, declared, sent) {
  const { port, pathname } = new URL(url);
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  t.after(() => socket.destroy());
  const upload = { answer: '' };
  socket.on('data', (data) => (upload.answer += data));
  await once(socket, 'connect');
  socket.write(
    `POST ${pathname} HTTP/1.1\r\nHost: x\r\nContent-Length: ${declared}\r\n` +
      `X-Hub-Signature-256: sha256=${'0'.repeat(64)}\r\n\r\n`,
  );
  socket.write(sent);
  return upload;
}

test('25 MiB arrive whole, and one byte more is refused unread', async (t) => {
  const server = await serve(t);
  const hook = await addWebhook(server, 'repo');
  const over = await begin(t, hook.url, 25 * MIB + 1, '');
  assert.match(await until(() => over.answer), /^HTTP\/1.1 413/);

  const body = `${'{"filler": "'.padEnd(25 * MIB - 9, 'x')}the end"}`;
  const { runId } = (await deliver(hook, body, 'push')).json;
  assert.ok((await server.json('runs', 'get', runId)).text.endsWith(body));
});

test('unfinished uploads share one budget, and ordinary deliveries still pass', async (t) => {
  const server = await serve(t);
  const hook = await addWebhook(server, 'repo');
  const most = Buffer.alloc(24 * MIB);
  const uploads = await Promise.all(
    Array.from({ length: 12 }, () => begin(t, hook.url, 25 * MIB, most)),
  );
  await until(() => uploads.filter(({ answer }) => /^HTTP\/1.1 503/.test(answer)).length >= 8);
  assert.equal((await deliver(hook, issue('octocat'))).status, 202);
});
