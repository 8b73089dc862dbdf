import assert from 'node:assert/strict';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { startBus, startKeyring } from '../support/keyring.mjs';
import { scratch } from '../support/process.mjs';
import { startProvider } from '../support/provider.mjs';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import { assertRefused, filesHolding, linkTo, login, signIn, signedIn } from './support.mjs';

const secret = 'the-client-secret';
const storage = (server, expected) =>
  until(async () => (await server.json('status')).secrets === expected, `secrets: ${expected}`);
const holds = (keyring, count) =>
  until(async () => (await keyring.secrets()).length === count, `${count} secrets`);

async function linked(t) {
  const [keyring, provider] = await Promise.all([startKeyring(t), startProvider(t, { secret })]);
  const server = await serve(t, { env: keyring.env });
  await signIn(server, linkTo(provider));
  return { keyring, provider, server };
}

test('both secrets are in the keyring alone, last over a restart, and are cleared', async (t) => {
  const { keyring, server } = await linked(t);
  await storage(server, 'keyring');
  const stored = await keyring.secrets();
  assert.equal(stored.length, 2);
  for (const value of stored) assert.deepEqual(filesHolding(server, value), []);

  await server.restart();
  await until(() => signedIn(server));
  await server.json('logout');
  await holds(keyring, 1);
  assert.deepEqual(await keyring.secrets(), [secret]);
  await signIn(server);
  await server.json('reset-owner', '--yes');
  await holds(keyring, 0);
});

const outages = {
  'has not started': { begin: (keyring) => keyring.stop(), end: (keyring) => keyring.start() },
  'is locked': {
    begin: (keyring) => keyring.stop().then(() => keyring.start({ locked: true })),
    end: (keyring) => keyring.stop().then(() => keyring.start()),
  },
  hangs: {
    begin: (keyring) => keyring.signal('SIGSTOP'),
    end: (keyring) => keyring.signal('SIGCONT'),
  },
};
for (const [name, outage] of Object.entries(outages)) {
  test(`a keyring that ${name} blocks nothing and loses nothing`, async (t) => {
    const { keyring, provider, server } = await linked(t);
    const [sender, agent] = [await server.sender(), await server.agent()];
    await outage.begin(keyring);
    await server.restart();

    const status = await server.json('status');
    assert.deepEqual([status.secrets, status.signed_in], ['waiting', false]);
    await sender.submit({ text: 'still taken' });
    await server.json('endpoint', 'revoke', agent.slug);
    assertRefused(await login(server, linkTo(provider)), 1, /keyring.*try again/);
    assert.deepEqual(filesHolding(server, secret), []);
    assert.equal((await server.stop()).code, 0);

    await server.start();
    await outage.end(keyring);
    await until(() => signedIn(server), 'the session to resume');
    await signIn(server);
  });
}

test('signing out while the keyring is away holds when it is back', async (t) => {
  const { keyring, server } = await linked(t);
  await keyring.stop();
  await server.restart();
  await server.json('logout');
  await keyring.start();
  await storage(server, 'keyring');
  await holds(keyring, 1);
  await server.restart();
  assert.equal(await signedIn(server), false);
});

test('secrets move from files into a keyring once there is one', async (t) => {
  const [bus, provider] = await Promise.all([startBus(t), startProvider(t, { secret })]);
  const server = await serve(t, { env: bus.env });
  await signIn(server, linkTo(provider));
  await storage(server, 'files');

  const keyring = await startKeyring(t, bus);
  await storage(server, 'keyring');
  await holds(keyring, 2);
  await server.restart();
  await storage(server, 'keyring');
  await until(() => filesHolding(server, secret).length === 0);
  await until(() => signedIn(server));
  await signIn(server);
});

test('an owner whose keyring is gone for good can choose files', async (t) => {
  const { keyring, provider, server } = await linked(t);
  await keyring.stop();
  await server.restart();
  assertRefused(await login(server), 1, /no-keyring/);
  writeFileSync(join(server.home, 'no-keyring'), '');
  await signIn(server, linkTo(provider));
  await storage(server, 'files');
});

test("a copy of the folder leaves the first one's entries alone", async (t) => {
  const { keyring, server } = await linked(t);
  const home = join(scratch(), 'copy');
  mkdirSync(home);
  await server.json('backup', join(home, 'switchboard.db'));
  const copy = await serve(t, { env: { ...keyring.env, SWITCHBOARD_HOME: home } });
  assert.equal(await signedIn(copy), false, 'the store alone is not a session');

  cpSync(join(server.home, 'secrets'), join(home, 'secrets'), { recursive: true });
  await copy.restart();
  await until(() => signedIn(copy));
  await copy.json('reset-owner', '--yes');
  assert.equal((await keyring.secrets()).length, 2);
});
