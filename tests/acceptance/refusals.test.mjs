import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/expect.mjs';
import { exchange, head, openSocket } from '../support/raw.mjs';
import { changingNothing } from '../support/store.mjs';
import { serve, staffed } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

const MIB = 1024 * 1024;

/** Promises a body that is too large, and never sends it: an earlier check must answer alone. */
const headersOnly = (server, method, path, headers) =>
  exchange(server, head(method, path, { 'content-length': 5 * MIB, ...headers }));

test('/ingress refuses in order, on the headers alone', async (t) => {
  const server = await serve(t);
  const agent = await server.agent();
  const post = (headers) => headersOnly(server, 'POST', '/ingress', headers);

  assert.match(server.log, /DISABLED/);
  assert.equal((await server.json('status')).ingress, 'disabled');
  await changingNothing(server, async () => {
    for (const method of ['GET', 'PUT', 'DELETE', 'OPTIONS']) {
      assertRefused(await headersOnly(server, method, '/ingress'), 405, 'method_not_allowed');
    }
    assertRefused(await post({ token: 'sbi_unknown' }), 503, 'disabled', /sender add/);
  });

  const [{ token }, revoked] = [await server.sender(), await server.sender('gone')];
  const reader = await server.sender('reader', '--scope', 'runs:read', '--scope', 'runs:write');
  await server.json('sender', 'revoke', 'gone');
  assert.equal((await server.json('status')).ingress, 'enabled');
  await changingNothing(server, async () => {
    for (const authorization of [
      null,
      'Bearer',
      token,
      `Basic ${token}`,
      `Bearer ${token} more`,
      `Bearer ${token.slice(0, -1)}`,
      `Bearer ${token.toUpperCase()}`,
      `Bearer ${revoked.token}`,
      `Bearer ${agent.token}`,
      [`Bearer ${token}`, `Bearer ${token}`],
    ]) {
      assertRefused(await post({ authorization }), 401, 'unauthorized');
    }
    assertRefused(await post({ token: '${TOKEN}' }), 401, 'unauthorized', /variable/);
    assertRefused(
      await headersOnly(server, 'POST', `/ingress?token=${token}`),
      401,
      'unauthorized',
    );
    const forbidden = await post({ token: reader.token });
    assertRefused(forbidden, 403, 'forbidden', /dispatch/);
    assert.equal(forbidden.json.code, 'unauthorized');
    assertRefused(await post({ token }), 413, 'too_large', /1 MiB/);
  });
});

test('a refused caller is not invited to send its body', async (t) => {
  const { server } = await staffed(t);
  const headers = { token: 'wrong', expect: '100-continue', 'content-length': 10 };
  const raw = await openSocket(server, head('POST', '/ingress', headers));
  await raw.answer();
  assert.match(raw.received, /^HTTP\/1.1 401/);
});

test('a body is counted while it is read, and its connection is closed', async (t) => {
  const { server, sender } = await staffed(t);
  await changingNothing(server, async () => {
    const headers = { token: sender.token, 'transfer-encoding': 'chunked' };
    const raw = await openSocket(server, head('POST', '/ingress', headers));
    raw.socket.write(`${(MIB + 1).toString(16)}\r\n${' '.repeat(MIB + 1)}\r\n`);
    assertRefused(await raw.answer(), 413, 'too_large');
    await until(() => raw.closed);
  });
});

test('/mcp decides 401 and 403 before the body', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const [other, revoked] = [await server.agent('other'), await server.agent('gone')];
  await server.json('endpoint', 'revoke', revoked.slug);
  const post = (slug, token) => headersOnly(server, 'POST', `/mcp/${slug}`, { token });

  await changingNothing(server, async () => {
    for (const token of [undefined, 'sbk_unknown', sender.token, revoked.token]) {
      for (const slug of [agent.slug, revoked.slug, 'no-such-slug']) {
        const answer = await post(slug, token);
        assertRefused(answer, 401, 'unauthorized');
        assert.match(answer.headers.get('www-authenticate'), /^Bearer/);
      }
    }
    for (const slug of [other.slug, revoked.slug, 'no-such-slug']) {
      assertRefused(await post(slug, agent.token), 403, 'forbidden');
    }
    assertRefused(await post(agent.slug, agent.token), 413, 'too_large', /4 MiB/);
    assertRefused(await sender.get('/runs/td_1', { token: agent.token }), 401, 'unauthorized');
  });
});

test('a bad body is a 400 that names its cause', async (t) => {
  const { server, sender } = await staffed(t);
  const unreadable = [
    ['', /JSON/],
    ['{"text": "x"', /JSON/],
    ['{text: x}', /line 1 column 2/],
    ['{"text": "x"} {}', /JSON/],
    ['{"text": "\\ud800"}', /JSON/],
    ['["x"]', /object/],
    ['"x"', /object/],
    ['null', /object/],
    ['{}', /text/],
    ['{"text": "a", "text": "b"}', /text/],
    [Buffer.from('{"text": "café"}', 'latin1'), /UTF-8/],
  ];
  const badFields = {
    text: ['', ' \n\t', null, 1, ['x']],
    channel: [1, 'two words', 'a:b', 'x'.repeat(65)],
    thread: [1, 'é'.repeat(129)],
    async: ['true', 1],
    literal: ['yes'],
    wait: [0, 3601, 1.5, '5'],
    priority: [-101, 101, 0.5, 'high'],
    expires: [0, -1, 1e30, '1h'],
    context: [[], { a: 1 }, { a: { b: 'c' } }, { a: 'x'.repeat(4097) }],
    history: [{}, ['x'], [['user', 'x']], [{ role: 'system', text: 'x' }], [{ role: 'user' }]],
    schema: [1, 'x', { type: 'text' }, { $ref: 'other.json' }, { $ref: `${server.url}/healthz` }],
    chanel: ['typo'],
    user_id: ['cli:owner'],
  };
  await changingNothing(server, async () => {
    for (const [body, cause] of unreadable)
      assertRefused(await sender.post(body), 400, 'invalid', cause);
    for (const [name, values] of Object.entries(badFields)) {
      for (const value of values) {
        const answer = await sender.post({ text: 'x', channel: 'new', [name]: value });
        assertRefused(answer, 400, 'invalid', new RegExp(name));
      }
    }
  });
});

test('the ends of each range are accepted', async (t) => {
  const { sender } = await staffed(t);
  await sender.submit({ text: 'x', wait: 1, priority: -100, thread: 'é'.repeat(128) });
  await sender.submit({ text: 'x', wait: 3600, priority: 100, channel: 'é'.repeat(64) });
  await sender.submit({
    text: 'x',
    channel: 'レビュー/a.b_c-d+e@f',
    context: { a: 'x'.repeat(4000) },
  });
});
