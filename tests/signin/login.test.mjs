import assert from 'node:assert/strict';
import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../support/process.mjs';
import { freePort } from '../support/port.mjs';
import { browse, listen, startProvider } from '../support/provider.mjs';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import {
  assertRefused,
  beginLogin,
  fileWith,
  filesHolding,
  linkTo,
  login,
  signIn,
  signedIn,
} from './support.mjs';

async function linked(t, options) {
  const [server, provider] = await Promise.all([serve(t), startProvider(t, options)]);
  await signIn(server, linkTo(provider));
  return { server, provider };
}

test('a new folder belongs to the OS account, which is always signed in', async (t) => {
  const server = await serve(t);
  for (const command of ['logout', 'login', 'status']) {
    const { owner, signed_in } = await server.json(command);
    assert.deepEqual([owner, signed_in], [{ name: userInfo().username }, true]);
  }
});

test('the first identity becomes the owner, keeps the folder, and survives a restart', async (t) => {
  const [server, provider] = await Promise.all([serve(t), startProvider(t)]);
  const sender = await server.sender();
  const id = await sender.submit({ text: 'from before' });

  const { owner, page } = await signIn(server, linkTo(provider));
  const { issuer } = provider;
  assert.deepEqual(owner, { name: 'Alice', issuer, subject: 'alice', email: 'alice@example.com' });
  assert.match(page.text, /Welcome, Alice/);

  provider.stop();
  await server.restart();
  assert.deepEqual((await server.json('status')).owner, owner);
  assert.equal((await server.json('runs', 'get', id)).text, 'from before');
  await sender.submit({ text: 'from after' });
  assert.equal((await server.json('audit'))[0].owner, `Alice (alice at ${issuer})`);
});

test('any other identity is refused, signed in or out', async (t) => {
  const { server, provider } = await linked(t);
  for (const stillIn of [true, false]) {
    for (const options of [[], linkTo(provider)]) {
      const refused = await login(server, options, 'bob');
      assertRefused(refused, 4, /Bob .* is not this Switchboard's owner, who is Alice/);
      assert.match(refused.page.text, /Not signed in/);
    }
    assert.equal(await signedIn(server), stillIn);
    await server.json('logout');
  }
  await signIn(server);
});

test('the provider changes only while the owner is signed in', async (t) => {
  const { server, provider } = await linked(t);
  const other = await startProvider(t);
  await server.json('logout');
  assertRefused(await login(server, linkTo(other)), 4, /Sign in there before you change/);

  await signIn(server);
  const { owner } = await signIn(server, linkTo(other), 'carol');
  assert.deepEqual([owner.issuer, owner.subject], [other.issuer, 'carol']);
  await server.json('logout');
  assert.equal((await login(server, linkTo(provider))).code, 4);
});

test('signed out with the provider down, queues run and revoking works', async (t) => {
  const { server, provider } = await linked(t);
  const [sender, agent] = [await server.sender(), await server.agent()];
  await server.json('logout');
  provider.stop();
  await server.restart();

  for (const command of ['runs list', 'send hi --async', 'sender add x', 'audit', 'queue list']) {
    const { code, stderr } = await server.cli(command.split(' '));
    assert.equal(code, 4, command);
    assert.match(stderr, /signed out/);
  }
  assertRefused(await login(server), 1, /could not be reached/);

  const posted = sender.post({ text: 'ping' });
  await agent.call('complete', { ...(await agent.claim()).lease, reply: 'pong' });
  assert.equal((await posted).json.reply, 'pong');
  assert.equal((await server.json('sender', 'list')).length, 1);
  await server.json('endpoint', 'revoke', agent.slug);
  assert.equal((await agent.rpc('tools/list')).status, 401);
});

test('the reset unlinks, revokes every credential, and keeps the todos', async (t) => {
  const { server } = await linked(t, { secret: 'lost-secret' });
  const [sender, agent] = [await server.sender(), await server.agent()];
  const id = await sender.submit({ text: 'keep me' });
  await server.json('logout');
  assert.equal((await server.cli(['reset-owner'])).code, 2);
  assert.equal((await agent.rpc('tools/list')).status, 200);

  await server.json('reset-owner', '--yes');
  await server.restart();
  assert.deepEqual((await server.json('status')).owner, { name: userInfo().username });
  assert.equal((await server.json('runs', 'get', id)).text, 'keep me');
  assert.equal((await agent.rpc('tools/list')).status, 401);
  assert.equal((await sender.post({ text: 'x' })).status, 503);
  assert.deepEqual(filesHolding(server, 'lost-secret'), []);
  await signIn(server, linkTo(await startProvider(t)), 'bob');
});

test('with no keyring, a client secret is in one owner-only file and nowhere else', async (t) => {
  const secret = 'a secret+with/signs=%';
  const [server, provider] = await Promise.all([
    serve(t, { env: { SWITCHBOARD_LOG: 'trace' } }),
    startProvider(t, { secret }),
  ]);
  const bare = linkTo({ ...provider, secret: undefined });
  assertRefused(await login(server, bare), 1, /invalid_client.*client secret/);
  const notepad = fileWith(Buffer.from(`\ufeff${secret}\r\n`, 'utf16le'));
  await signIn(server, [...bare, '--secret-file', notepad]);
  assert.ok(!server.log.includes(secret));

  await server.restart();
  await signIn(server);
  await signIn(server, bare);
  assert.equal((await server.json('status')).secrets, 'files');
  const modes = filesHolding(server, secret).map((path) => statSync(path).mode & 0o777);
  assert.deepEqual(modes, [0o600]);
  assertRefused(await login(server, ['--no-secret']), 1, /invalid_client/);
  await signIn(server);
});

test('an attempt can be refused, abandoned or replaced, and tried again', async (t) => {
  const [server, provider] = await Promise.all([serve(t), startProvider(t)]);
  const port = await freePort();
  const options = linkTo(provider, port);
  assertRefused(await login(server, options, 'alice', { consent: false }), 4, /access_denied/);

  const abandoned = await beginLogin(server, options);
  abandoned.child.kill('SIGINT');
  await abandoned.outcome;
  const replaced = await beginLogin(server, options);
  const last = await beginLogin(server, options);
  assertRefused(await replaced.outcome, 1, /newer one took its place/);
  for (const stale of [abandoned, replaced]) {
    assert.match((await browse(stale.url, 'bob')).text, /out of date/);
  }
  await browse(last.url);
  assert.equal((await last.outcome).owner.subject, 'alice');
  await assert.rejects(fetch(`http://127.0.0.1:${port}/callback`));
});

test('a sign-in that is waiting does not hold up quitting', async (t) => {
  const [server, provider] = await Promise.all([serve(t), startProvider(t)]);
  const { outcome } = await beginLogin(server, linkTo(provider));
  assert.equal((await server.stop()).code, 0);
  assert.notEqual((await outcome).code, 0);
});

test(
  'the system browser is given the address',
  { skip: process.platform !== 'linux' },
  async (t) => {
    const [server, provider] = await Promise.all([serve(t), startProvider(t)]);
    const [programs, opened] = [scratch(), fileWith('')];
    writeFileSync(join(programs, 'xdg-open'), `#!/bin/sh\nprintf %s "$1" > ${opened}\n`);
    chmodSync(join(programs, 'xdg-open'), 0o755);
    const ended = server.cli(['login', ...linkTo(provider)], { env: { PATH: programs } });
    await browse(await until(() => readFileSync(opened, 'utf8')));
    assert.match((await ended).stdout, /^Signed in as Alice at .* ends in 30d/);
  },
);

test('settings that cannot work are refused before anything is contacted', async (t) => {
  const server = await serve(t);
  const { server: provider, port } = await listen(t);
  provider.on('connection', () => assert.fail('the provider was contacted'));
  const good = { issuer: `http://127.0.0.1:${port}`, clientId: 'switchboard' };
  for (const [settings, message] of [
    [{ issuer: `http://0.0.0.0:${port}` }, /not encrypted/],
    [{ issuer: `localhost:${port}` }, /plain URL/],
    [{ issuer: `${good.issuer}/?realm=x` }, /plain URL/],
    [{ issuer: `${good.issuer}/YOUR-REALM` }, /Fill in/],
    [{ clientId: ' ' }, /client ID/],
    [{ secret: ' ' }, /client secret and nothing else/],
    [{ secret: '{"installed":{"client_secret":"x"}}' }, /client secret and nothing else/],
    [{ secret: 'id\nsecret' }, /one line/],
  ]) {
    assertRefused(await login(server, linkTo({ ...good, ...settings })), 2, message);
  }
});
