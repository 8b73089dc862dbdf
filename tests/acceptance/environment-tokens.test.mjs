import assert from 'node:assert/strict';
import { test } from 'node:test';
import { senderAt } from '../support/callers.mjs';
import { assertHas, assertRefused } from '../support/expect.mjs';
import { serve } from '../support/switchboard.mjs';

const withTokens = (tokens) => ({ env: { SWITCHBOARD_INGRESS_TOKENS: JSON.stringify(tokens) } });
const ping = (server, token) => senderAt(server.url, token).post({ text: '/sb ping' });

test('good entries become senders, and bad ones are skipped without being quoted', async (t) => {
  const bad = {
    'canary-a': { channel: 'ops' },
    'canary-b': { subject: 'x', scopes: 'dispatch' },
    'canary-c': { subject: 'x', scopes: ['admin'] },
    'canary-d': 'canary-e',
    'canary-f': { subject: 'x', chanel: 'ops' },
  };
  const server = await serve(
    t,
    withTokens({
      ...bad,
      'canary-plain': { subject: 'CI' },
      'canary-pinned': { subject: 'ops', channel: 'ops', scopes: ['dispatch', 'runs:own'] },
      'canary-powerless': { subject: 'none', scopes: [] },
    }),
  );
  const listed = await server.json('sender', 'list');
  assert.deepEqual(listed.map(({ subject }) => subject).sort(), ['ci', 'none', 'ops']);
  assertHas(
    listed.find(({ subject }) => subject === 'ci'),
    { scopes: ['dispatch'], expires_at: null },
  );
  assert.equal((await ping(server, 'canary-plain')).json.reply, 'pong');
  const pinned = await senderAt(server.url, 'canary-pinned').post({ text: 'x', channel: 'other' });
  assert.equal(pinned.json.threadKey, 'http:ops:default');
  assertRefused(await ping(server, 'canary-powerless'), 403, 'forbidden');
  for (const token of Object.keys(bad))
    assertRefused(await ping(server, token), 401, 'unauthorized');
  assert.equal(server.log.match(/skipped/g).length, Object.keys(bad).length);
  assert.doesNotMatch(server.log + JSON.stringify(listed), /canary/);
});

test('a malformed value adds none', async (t) => {
  for (const value of ['{"canary": {"subject": "ci"}', '["canary"]', 'canary']) {
    const server = await serve(t, { env: { SWITCHBOARD_INGRESS_TOKENS: value } });
    assertRefused(await ping(server, 'canary'), 503, 'disabled');
    assert.match(server.log, /SWITCHBOARD_INGRESS_TOKENS/);
    assert.doesNotMatch(server.log, /canary/);
  }
});

test('a revoked token stays revoked, and one taken out of the variable stops working', async (t) => {
  const tokens = { one: { subject: 'a' }, two: { subject: 'b' }, three: { subject: 'c' } };
  const server = await serve(t, withTokens(tokens));
  await server.json('sender', 'revoke', 'a');
  await server.restart('SIGKILL', withTokens({ one: { subject: 'renamed' }, two: tokens.two }));
  assertRefused(await ping(server, 'one'), 401, 'unauthorized');
  assert.equal((await ping(server, 'two')).status, 200);
  assertRefused(await ping(server, 'three'), 401, 'unauthorized');
});
