import assert from 'node:assert/strict';
import { test } from 'node:test';
import { request } from '../support/callers.mjs';
import { assertRefused } from '../support/expect.mjs';
import { exchange, head } from '../support/raw.mjs';
import { changingNothing } from '../support/store.mjs';
import { serve, staffed } from '../support/switchboard.mjs';

test('/ and /healthz answer ok, and no other path exists', async (t) => {
  const { server, sender, agent } = await staffed(t);
  for (const path of ['/', '/healthz']) assert.equal((await request(server.url + path)).text, 'ok');
  const paths = ['/.well-known/oauth-protected-resource', '/mcp', '/status', '/endpoint.vend'];
  const id = await sender.submit({ text: 'x' });
  await changingNothing(server, async () => {
    for (const path of [...paths, `/runs/${id}/retry`, `/runs/${id}/approve`]) {
      for (const { token } of [sender, agent, {}]) {
        assertRefused(await request(server.url + path, { token }), 404, 'not_found');
        assertRefused(await request(server.url + path, { token, body: {} }), 404, 'not_found');
      }
    }
    for (const name of ['endpoint.vend', 'sender.add', 'runs.approve', 'revoke_all']) {
      assert.ok((await agent.rpc(name, {})).json.error, name);
      assert.ok((await agent.rpc('tools/call', { name, arguments: {} })).json.error, name);
    }
  });
});

test('a foreign Host or Origin is refused on every route, even with a good token', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const routes = [
    ['GET', '/healthz'],
    ['GET', '/nothing'],
    ['OPTIONS', '/ingress'],
    ['POST', '/ingress', sender.token],
    ['GET', '/runs/td_1', sender.token],
    ['POST', `/mcp/${agent.slug}`, agent.token],
  ];
  const hosts = [null, 'example.test', 'localhost.example.test', '127.0.0.1.example.test'];
  const origins = ['null', 'https://example.test', 'http://localhost:1', 'http://127.0.0.1'];
  const foreign = [
    ...[...hosts, ['localhost', 'example.test']].map((host) => ({ host })),
    ...origins.map((origin) => ({ host: `127.0.0.1:${server.port}`, origin })),
    { host: 'example.test', 'x-forwarded-host': 'localhost' },
  ];
  await changingNothing(server, async () => {
    for (const [method, path, token] of routes) {
      const sent = foreign.map((headers) => head(method, path, { token, ...headers }));
      for (const answer of await Promise.all(sent.map((bytes) => exchange(server, bytes)))) {
        assertRefused(answer, 403, 'forbidden', /Host|Origin/);
      }
    }
  });
});

test('its own names and origin pass, with no CORS header and no cookie', async (t) => {
  const server = await serve(t, { env: { PUBLIC_BASE_URL: 'https://desk.example' } });
  const own = ['localhost', 'LOCALHOST', '127.0.0.1', '[::1]'].map(
    (name) => `${name}:${server.port}`,
  );
  for (const host of [...own, 'desk.example']) {
    const answer = await exchange(server, head('GET', '/', { host, origin: server.url }));
    assert.equal(answer.status, 200, host);
    assert.doesNotMatch([...answer.headers.keys()].join(), /access-control|cookie/);
  }
});
