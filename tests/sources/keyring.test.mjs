import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startKeyring } from '../support/keyring.mjs';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import { addWebhook, deliver, send } from './support.mjs';

test('a keyring that does not answer delays the LAN and webhooks, and nothing else', async (t) => {
  const keyring = await startKeyring(t);
  const server = await serve(t, { env: keyring.env });
  const hook = await addWebhook(server, 'repo');
  const lan = await server.json('lan', 'on', '127.0.0.1');
  const { certificate } = await server.json('lan', 'certificate');
  const isKept = async (part) => (await keyring.secrets()).some((kept) => kept.includes(part));
  assert.ok((await isKept(hook.secret)) && (await isKept('PRIVATE KEY')));

  keyring.signal('SIGSTOP');
  await server.restart();
  assert.equal((await send(server.url)).text, 'ok');
  assert.equal((await deliver(hook, '{}')).status, 503);
  assert.match((await server.json('webhook', 'list'))[0].problem, /keyring/);
  await until(async () => /keyring/.test((await server.json('lan', 'show')).lan.problem));

  keyring.signal('SIGCONT');
  await until(async () => !(await server.json('lan', 'show')).lan.problem);
  assert.equal((await send(lan.url, { ca: certificate })).text, 'ok');
  assert.equal((await deliver(hook, '{}')).status, 202);

  await server.json('revoke-all', '--yes');
  await until(async () => !(await isKept(hook.secret)));
});
