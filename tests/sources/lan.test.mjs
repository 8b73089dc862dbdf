import assert from 'node:assert/strict';
import { X509Certificate } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { CLI, launch, scratch } from '../support/process.mjs';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import { file, occupy, run, send } from './support.mjs';

const exported = async (server) => (await server.cli(['lan', 'certificate'])).stdout;
const digest = (pem) => new X509Certificate(pem).fingerprint256.replaceAll(':', '').toLowerCase();
const healthy = async (url, ca) => (await send(`${url}/healthz`, { ca })).text === 'ok';

async function ownCertificate(names, algorithm = 'ed25519') {
  const [certificate, key] = ['cert.pem', 'key.pem'].map((name) => join(scratch(), name));
  const options = `req -x509 -nodes -days 2 -subj /CN=own -newkey ${algorithm}`.split(' ');
  const extension = names ? ['-addext', `subjectAltName=${names}`] : [];
  await run('openssl', ...options, ...extension, '-out', certificate, '-keyout', key);
  return { certificate, key, pem: readFileSync(certificate, 'utf8') };
}

test('curl and Node work with the exported certificate, and not without it', async (t) => {
  const server = await serve(t);
  assert.equal((await server.json('status')).lan, null);
  const lan = await server.json('lan', 'on', '127.0.0.1');
  assert.deepEqual((await server.json('status')).lan, lan);
  const ca = await exported(server);
  assert.equal(digest(ca), lan.fingerprint);

  const { token } = await server.sender();
  const ping = ['-H', `Authorization: Bearer ${token}`, '-d', '{"text": "/sb ping"}'];
  const reply = await run('curl', '-sS', '--cacert', file(ca), `${lan.url}/ingress`, ...ping);
  assert.equal(JSON.parse(reply).reply, 'pong');
  assert.equal((await send(`${lan.url}/ingress`, { ca, body: '{}' })).status, 401);
  await assert.rejects(send(lan.url), { code: 'DEPTH_ZERO_SELF_SIGNED_CERT' });
});

test('an unlisted Host, a web page and plain HTTP are refused', async (t) => {
  const server = await serve(t);
  const { url } = await server.json('lan', 'on', '127.0.0.1');
  const trusted = { ca: await exported(server), servername: 'localhost' };
  for (const headers of [
    { host: 'other.example' },
    { host: '203.0.113.9' },
    { origin: 'https://other.example' },
  ]) {
    assert.equal((await send(url, { ...trusted, headers })).status, 403, JSON.stringify(headers));
  }
  await assert.rejects(send(url.replace('https', 'http')));
  assert.equal((await send(url, trusted)).status, 200);
});

test('the CLI trusts the pinned certificate and no other', async (t) => {
  const server = await serve(t);
  const { url, fingerprint } = await server.json('lan', 'on', '127.0.0.1');
  const { token } = await server.sender();
  const sendWith = (SWITCHBOARD_FINGERPRINT, SWITCHBOARD_URL = url) =>
    server.cli(['send', '--async', 'hello'], {
      env: { SWITCHBOARD_URL, SWITCHBOARD_SENDER_TOKEN: token, SWITCHBOARD_FINGERPRINT },
    });
  for (const [pin, code, cause, at] of [
    ['0'.repeat(64), 4, /another fingerprint/],
    ['', 4, /not trusted.*SWITCHBOARD_FINGERPRINT/],
    [fingerprint.slice(1), 2, /64 hex digits/],
    [fingerprint, 2, /unencrypted/, 'http://desk.invalid:7374'],
  ]) {
    const refused = await sendWith(pin, at);
    assert.equal(refused.code, code, refused.stderr);
    assert.match(refused.stderr, cause);
  }
  assert.equal((await server.json('sender', 'list'))[0].last_used_at, null);

  const fromOpenSsl = await run(
    'openssl',
    'x509',
    '-noout',
    '-fingerprint',
    '-sha256',
    '-in',
    file(await exported(server)),
  );
  for (const pin of [fingerprint, fromOpenSsl, fromOpenSsl.split('=')[1]]) {
    const sent = await sendWith(pin);
    assert.equal(sent.code, 0, sent.stderr);
  }
});

test('the reveal’s command works when pasted on a machine with no data folder', async (t) => {
  const server = await serve(t);
  await server.json('lan', 'on', '127.0.0.1');
  const [sender, agent] = [await server.sender(), await server.agent()];
  const env = { PATH: dirname(CLI), HOME: scratch() };
  const pasted = launch('/bin/sh', ['-c', sender.lan.commands[0]], { env });
  const { lease } = await agent.claim();
  await agent.call('complete', { ...lease, reply: 'Hello' });
  assert.equal((await pasted.ended).stdout, 'Hello\n');
  assert.ok(agent.lan.url.endsWith(`/mcp/${agent.slug}`) && agent.lan.url.startsWith('https://'));
});

test('the port and the certificate outlast off, on and a crash', async (t) => {
  const server = await serve(t);
  const lan = await server.json('lan', 'on', '127.0.0.1');
  const [ca, agent] = [await exported(server), await server.agent()];
  const params = { name: 'claim_next', arguments: { wait_seconds: 50 } };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });
  const headers = { authorization: `Bearer ${agent.token}` };
  const cutOff = assert.rejects(send(agent.lan.url, { ca, body, headers }));
  await until(async () => (await server.json('endpoint', 'list'))[0].listening === 1);
  await server.json('lan', 'off');
  await cutOff;
  await assert.rejects(send(lan.url, { ca }), { code: 'ECONNREFUSED' });
  await server.restart();
  assert.equal((await server.json('status')).lan, null);

  assert.deepEqual(await server.json('lan', 'on', '127.0.0.1'), lan);
  assert.deepEqual(await server.json('lan', 'on', lan.url), lan);
  await server.restart();
  await until(async () => !(await server.json('status')).lan.problem);
  assert.ok(await healthy(lan.url, ca));
});

test('only a new name, or asking, replaces the certificate, and its old key goes', async (t) => {
  const server = await serve(t);
  const seen = new Set([(await server.json('lan', 'on', '127.0.0.1')).fingerprint]);
  for (const [args, count] of [
    [['localhost'], 1],
    [['127.0.0.2'], 2],
    [['127.0.0.1'], 2],
    [['127.0.0.1', '--new-certificate'], 3],
  ]) {
    const before = seen.size;
    const { stdout, stderr } = await server.cli(['lan', 'on', '--json', ...args]);
    const { url, fingerprint } = JSON.parse(stdout);
    assert.equal(seen.add(fingerprint).size, count);
    assert.equal(/certificate has changed/.test(stderr), count > before);
    assert.ok(await healthy(url, await exported(server)));
  }
  const keys = readdirSync(server.home, { recursive: true }).filter((path) => /lan-key/.test(path));
  assert.equal(keys.length, 1);
});

test('the owner’s own certificate names the hosts, and its key is never stored with it', async (t) => {
  const server = await serve(t);
  const own = await ownCertificate('DNS:desk.example,DNS:*.lab.example', 'rsa:2048');
  const key = readFileSync(own.key, 'utf8');
  const both = file(`\ufeffBag Attributes\n${key}${own.pem}`.replaceAll('\n', '\r\n'));
  const { url, fingerprint } = await server.json('lan', 'on', '127.0.0.1', '--certificate', both);
  const { hostname, port } = new URL(url);
  assert.deepEqual([hostname, fingerprint], ['desk.example', digest(own.pem)]);
  assert.equal(await exported(server), own.pem);
  assert.ok(!readFileSync(`${server.database}-wal`).includes(key.split('\n')[3]));

  await server.restart();
  await until(async () => !(await server.json('status')).lan.problem);
  const hosts = {
    'Desk.example': 200,
    'a.lab.example': 200,
    'lab.example': 403,
    'a.b.lab.example': 403,
  };
  for (const [host, status] of Object.entries(hosts)) {
    const options = { ca: own.pem, servername: 'desk.example', headers: { host } };
    assert.equal((await send(`https://127.0.0.1:${port}`, options)).status, status, host);
  }
});

test('a refused change names its cause and leaves the listener as it was', async (t) => {
  const server = await serve(t);
  const lan = await server.json('lan', 'on', '127.0.0.1');
  const [one, other] = [await ownCertificate('IP:127.0.0.1'), await ownCertificate('IP:127.0.0.1')];
  const nameless = await ownCertificate();
  const locked = await run('openssl', 'pkey', '-in', one.key, '-aes128', '-passout', 'pass:test');
  const own = (certificate, key) => ['127.0.0.1', '--certificate', certificate, '--key', key];
  for (const [args, code, cause] of [
    [[`127.0.0.1:${(await occupy(t)).port}`], 1, /already in use/],
    [['203.0.113.9'], 2, /not a network address of this machine/],
    [['7374'], 2, /not a usable address/],
    [own(one.certificate, other.key), 2, /not that of the first certificate/],
    [own(one.key, one.certificate), 2, /BEGIN CERTIFICATE/],
    [own(one.certificate, file(locked)), 2, /no passphrase/],
    [own(nameless.certificate, nameless.key), 2, /subjectAltName/],
  ]) {
    const refused = await server.cli(['lan', 'on', ...args]);
    assert.equal(refused.code, code, refused.stderr);
    assert.match(refused.stderr, cause);
  }
  assert.deepEqual((await server.json('status')).lan, lan);
  assert.ok(await healthy(lan.url, await exported(server)));
});

test('serve --lan lasts for that run, with the same URL and certificate each time', async (t) => {
  const args = ['--lan', '127.0.0.1'];
  const server = await serve(t, { args });
  const { lan } = await server.json('status');
  await server.restart();
  assert.equal((await server.json('status')).lan, null);
  await server.restart('SIGTERM', { args });
  await until(async () => !(await server.json('status')).lan.problem);
  assert.deepEqual((await server.json('status')).lan, lan);
  assert.ok(await healthy(lan.url, await exported(server)));
});
