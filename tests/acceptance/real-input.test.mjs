import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertHas, assertRefused } from '../support/expect.mjs';
import { launch } from '../support/process.mjs';
import { exchange, wholePost } from '../support/raw.mjs';
import { staffed } from '../support/switchboard.mjs';

const TEXT = 'café a+b&c=%20 🦀';

/** The same text as editors and shells save it. */
const savedForms = (text) => ({
  'UTF-8': Buffer.from(text),
  'UTF-8 with a mark': Buffer.from(`\ufeff${text}`),
  'UTF-16LE': Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE': Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
});
const windowsJson = (value) =>
  `\r\n${JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n')}\r\n`;

test('a body means the same however it is encoded, labelled or framed', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const message = { text: TEXT, async: true };
  const arrives = async (answer, text = TEXT) => {
    assert.equal(answer.status, 202, answer.text);
    assert.match(answer.headers.get('content-type'), /charset=utf-8/);
    assert.equal((await agent.claim()).todo.text, text);
  };
  const types = [
    'application/x-www-form-urlencoded',
    'text/plain',
    'application/json; charset=UTF-8',
    '',
  ];
  for (const body of Object.values(savedForms(windowsJson(message)))) {
    for (const type of types)
      await arrives(await sender.post(body, { headers: { 'content-type': type } }));
  }
  const latin = Buffer.from('{"text": "café", "async": true, "priority": 5.0}', 'latin1');
  for (const charset of ['iso-8859-1', '"Windows-1252"']) {
    const headers = { 'content-type': `application/json;charset=${charset}` };
    await arrives(await sender.post(latin, { headers }), 'café');
  }
  for (const scheme of ['bearer ', 'BEARER   ', '  Bearer\t']) {
    const authorization = `${scheme}${sender.token} `;
    await arrives(await exchange(server, wholePost('/ingress', message, { authorization })));
  }
  const unknown = { headers: { 'content-type': 'application/json; charset=klingon' } };
  assertRefused(await sender.post(message, unknown), 400, 'invalid', /charset/);
});

test('curl works as people call it, and as `sender add` prints it', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const pasted = await launch('sh', ['-c', sender.curl], { env: server.env }).ended;
  assert.equal(JSON.parse(pasted.stdout).reply, 'pong');
  for (const flags of [
    [],
    ['--http1.0'],
    ['-H', 'Transfer-Encoding: chunked'],
    ['-H', 'Expect: 100-continue'],
  ]) {
    const args = [
      `localhost:${server.port}/ingress`,
      '--oauth2-bearer',
      sender.token,
      '-d',
      '@-',
      ...flags,
    ];
    const curl = launch('curl', args, { env: server.env, input: windowsJson({ text: TEXT }) });
    const { todo, lease } = await agent.claim();
    await agent.call('complete', { ...lease, reply: todo.text });
    assert.equal(JSON.parse((await curl.ended).stdout).reply, TEXT);
  }
});

test('a schema file and piped text mean the same however they were saved', async (t) => {
  const { server, agent } = await staffed(t);
  const schema = { $schema: 'http://json-schema.org/draft-07/schema#', enum: [TEXT] };
  const file = join(server.userHome, 'my schéma.json');
  for (const [form, saved] of Object.entries(savedForms(windowsJson(schema)))) {
    writeFileSync(file, saved);
    const sent = await server.cli(['send', '--async', '--schema', file], {
      input: savedForms(TEXT)[form],
    });
    assert.equal(sent.code, 0, sent.stderr);
    assertHas((await agent.claim()).todo, { schema, text: TEXT });
  }
  const unusable = [
    ['', /schéma/],
    ['{"type": "object",}', /line 1/],
    ['{"type": "text"}', /schema/],
    [Buffer.from('{"const": "é"}', 'latin1'), /UTF-8/],
  ];
  for (const [saved, cause] of unusable) {
    writeFileSync(file, saved);
    const { code, stderr } = await server.cli(['send', 'x', '--async', '--schema', file]);
    assert.equal(code, 2);
    assert.match(stderr, cause);
  }
});

test("the CLI does not hand a local server's token to a proxy", async (t) => {
  const { server, sender } = await staffed(t);
  const seen = [];
  const listener = createServer((socket) => seen.push(socket.destroy())).listen(0, '127.0.0.1');
  t.after(() => listener.close());
  await once(listener, 'listening');
  const proxy = `http://127.0.0.1:${listener.address().port}`;
  const env = { SWITCHBOARD_SENDER_TOKEN: sender.token, http_proxy: proxy, ALL_PROXY: proxy };
  const { code } = await server.cli(['send', 'x', '--async'], { env });
  assert.deepEqual([code, seen.length], [0, 0]);
});

test('UTF-8 that is labelled as ASCII arrives as it was sent', async (t) => {
  const { server, sender } = await staffed(t);
  const headers = { 'content-type': 'text/plain; charset=US-ASCII' };
  const { json } = await sender.post({ text: 'é', async: true }, { headers });
  assert.equal((await server.json('runs', 'get', json.runId)).text, 'é');
});
