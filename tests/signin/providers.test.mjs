import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { test } from 'node:test';
import { request } from '../support/callers.mjs';
import { scratch } from '../support/process.mjs';
import { listen } from '../support/provider.mjs';
import { serve } from '../support/switchboard.mjs';
import { mockProvider, newKey } from './mock-provider.mjs';
import { assertRefused, beginLogin, linkTo, login, signIn, signedIn } from './support.mjs';

const setUp = (t, options) => Promise.all([serve(t), mockProvider(t, options)]);
const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;

/** Runs each case as a subtest, with the mock changed for that case alone. */
async function each(t, mock, cases, check) {
  const usual = { ...mock };
  for (const [name, [change, ...expected]] of Object.entries(cases)) {
    Object.assign(mock, change);
    await t.test(name, () => check(...expected));
    for (const key of Object.keys(change)) mock[key] = usual[key];
  }
}

test('no bad token signs anyone in', async (t) => {
  const [server, mock] = await setUp(t);
  const audiences = [mock.clientId, 'sibling'];
  const cases = {
    unsigned: [{ alg: 'none' }, /unsigned/],
    'signed with the client secret': [{ alg: 'HS256', secret: 's3cret' }, /RSA or EC signing key/],
    'signed by another key': [{ signer: newKey() }, /signature is wrong/],
    'a wrong nonce': [{ claims: { nonce: 'other' } }, /nonce/],
    'no nonce': [{ claims: { nonce: undefined } }, /nonce/],
    'another issuer': [{ claims: { iss: `${mock.issuer}/` } }, /issuer is wrong/],
    'a redirect from another issuer': [{ redirect: { iss: 'other' } }, /another issuer/],
    'another audience': [{ claims: { aud: 'sibling' } }, /audience is another/],
    'an extra audience and no azp': [{ claims: { aud: audiences } }, /azp/],
    'an extra audience and a wrong azp': [{ claims: { aud: audiences, azp: 'sibling' } }, /azp/],
    'one audience and a wrong azp': [{ claims: { azp: 'sibling' } }, /azp/],
    'a wrong at_hash': [{ claims: { at_hash: 'AAAA' } }, /at_hash/],
    'no subject': [{ claims: { sub: '' } }, /no subject/],
    expired: [{ claims: { exp: inSeconds(-60) } }, /clock.*has expired.*Correct the date/],
    'from the future': [{ claims: { iat: inSeconds(3600), exp: inSeconds(4200) } }, /clock/],
    'not before an hour from now': [{ claims: { nbf: inSeconds(3600) } }, /not valid yet/],
  };
  await each(t, mock, cases, async (message) => {
    assertRefused(await login(server, linkTo(mock)), 4, message);
    assert.equal((await server.json('status')).owner.subject, undefined);
  });
});

test('the ways in which real providers differ are accepted', async (t) => {
  const [server, mock] = await setUp(t);
  const cases = {
    'an extra audience with our azp': [
      { claims: { aud: [mock.clientId, 'project'], azp: mock.clientId } },
    ],
    'a clock two minutes ahead': [{ claims: { iat: inSeconds(120), nbf: inSeconds(120) } }],
    'a time and a boolean as text': [
      { claims: { updated_at: '2026-01-02T03:04:05.678Z', email_verified: 'true' } },
    ],
    'a secret taken only in the body': [{ secret: 's3cret' }],
  };
  await each(t, mock, cases, () => signIn(server, linkTo(mock)));
});

test('either slash form works, and the other is answered with the right one', async (t) => {
  for (const [path, typed] of [
    ['/realm/', '/realm'],
    ['/realm', '/realm/'],
  ]) {
    const [server, mock] = await setUp(t, { path });
    const wrong = await login(
      server,
      linkTo({ ...mock, issuer: mock.issuer.replace(path, typed) }),
    );
    assertRefused(wrong, 2, new RegExp(`issuer is "${mock.issuer}".*final slash`));
    assert.equal((await signIn(server, linkTo(mock))).owner.issuer, mock.issuer);
  }
});

test('an issuer pasted with spaces or its discovery path is the same issuer', async (t) => {
  const [server, mock] = await setUp(t);
  const issuer = ` ${mock.issuer}/.well-known/openid-configuration\n`;
  assert.equal((await signIn(server, linkTo({ ...mock, issuer }))).owner.issuer, mock.issuer);
});

test('a key that rotates, even in the middle of a sign-in, is picked up', async (t) => {
  const [server, mock] = await setUp(t);
  await signIn(server, linkTo(mock));
  const { url, outcome } = await beginLogin(server);
  mock.key = newKey();
  await request(url);
  assert.equal((await outcome).code, 0);
});

test('stray requests leave an attempt alone, and a replayed callback does nothing', async (t) => {
  const [server, mock] = await setUp(t);
  const first = await beginLogin(server, linkTo(mock));
  const callback = new URL(mock.authorize(first.url));
  for (const [path, status] of [
    ['/favicon.ico', 404],
    ['/callback', 400],
    ['/callback?state=wrong&error=access_denied', 400],
  ]) {
    assert.equal((await request(callback.origin + path)).status, status);
  }
  assert.equal((await request(callback)).status, 200);
  assert.equal((await first.outcome).code, 0);

  await server.json('logout');
  const second = await beginLogin(server, ['--redirect-port', callback.port]);
  assert.equal((await request(callback)).status, 400);
  callback.searchParams.set('state', new URL(second.url).searchParams.get('state'));
  await request(callback);
  assertRefused(await second.outcome, 1, /invalid_grant/);
  assert.equal(await signedIn(server), false);
});

test("a second subject with the owner's email is refused, through any client", async (t) => {
  const [server, mock] = await setUp(t);
  await signIn(server, linkTo(mock));
  await server.json('logout');
  mock.claims = { sub: 'other', email_verified: true };
  assertRefused(await login(server), 4, /subject other\) is not/);
  mock.clientId = 'another-client';
  assertRefused(await login(server, linkTo(mock)), 4, /subject other\) is not/);
  assert.equal(await signedIn(server), false);
});

test('each failure says what to do, and the next try works', async (t) => {
  const [server, mock] = await setUp(t);
  const busy = await listen(t);
  assertRefused(await login(server, linkTo(mock, busy.port)), 1, /port \d+ .* another redirect/);
  const offLoopback = `${mock.issuer.replace('127.0.0.1', '0.0.0.0')}/token`;
  const cases = {
    down: [{ down: true }, 1, /503.*Try again later/],
    'not a provider': [{ metadata: { jwks_uri: undefined } }, 1, /Check the issuer/],
    'over the size limit': [{ metadata: { filler: 'x'.repeat(2 ** 20) } }, 1, /over 1 MiB/],
    'a template issuer': [{ metadata: { issuer: `${mock.issuer}/{tenantid}` } }, 2, /own tenant/],
    'a page that is no web page': [{ metadata: { authorization_endpoint: 'x:y' } }, 1, /HTTPS/],
    'a plain token endpoint': [{ metadata: { token_endpoint: offLoopback } }, 1, /HTTPS/],
  };
  await each(t, mock, cases, async (...expected) => {
    assertRefused(await login(server, linkTo(mock)), ...expected);
  });
  await signIn(server, linkTo(mock));
});

test("a provider's words stay text, and never repeat the client secret", async (t) => {
  const [server, mock] = await setUp(t);
  mock.secret = 'right';
  const wrong = await login(server, linkTo({ ...mock, secret: 'mistyped' }));
  assertRefused(wrong, 1, /bad secret …\).*Check the client ID and the client secret/);

  mock.redirect = { error: 'server_error', error_description: '<b>bold</b>' };
  const { page } = await login(server, linkTo(mock));
  assert.match(page.text, /&lt;b>bold&lt;\/b>/);
});

test(
  'a private CA is trusted once the OS has it',
  { skip: process.platform !== 'linux' },
  async (t) => {
    const cwd = scratch();
    const issue = (name, ...more) => {
      const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'];
      const files = ['-keyout', `${name}.key`, '-out', `${name}.pem`, '-subj', `/CN=${name}`];
      execFileSync('openssl', ['req', '-x509', ...key, ...files, ...more], { cwd, stdio: 'pipe' });
      return join(cwd, `${name}.pem`);
    };
    const [ca, otherCa] = [issue('ca'), issue('other')];
    const leaf = ['-addext', 'subjectAltName=IP:127.0.0.1', '-addext', 'basicConstraints=CA:FALSE'];
    const cert = readFileSync(issue('provider', '-CA', ca, '-CAkey', 'ca.key', ...leaf));
    const key = readFileSync(join(cwd, 'provider.key'));
    const mock = await mockProvider(t, { server: createServer({ cert, key }) });

    const server = await serve(t, { env: { SSL_CERT_FILE: otherCa } });
    assertRefused(await login(server, linkTo(mock)), 1, /private CA/);
    await server.restart('SIGKILL', { env: { SSL_CERT_FILE: ca } });
    const { url, outcome } = await beginLogin(server, linkTo(mock));
    await request(mock.authorize(url));
    assert.equal((await outcome).owner.issuer, mock.issuer);
  },
);
