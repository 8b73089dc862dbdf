import assert from 'node:assert/strict';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

/** Listens on a free loopback port until the test ends, or until `stop`. */
export async function listen(t, server = createServer()) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  t.after(stop);
  return { server, port: server.address().port, stop };
}

/**
 * A real OpenID provider with one native client, which may use any loopback port. Every account
 * exists: `alice` has the subject `alice`, the name `Alice` and the email `alice@example.com`.
 */
export async function startProvider(t, { secret } = {}) {
  const { server, port, stop } = await listen(t);
  const [issuer, clientId] = [`http://127.0.0.1:${port}`, 'switchboard'];
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: clientId,
        client_secret: secret,
        application_type: 'native',
        token_endpoint_auth_method: secret ? 'client_secret_basic' : 'none',
        redirect_uris: ['http://127.0.0.1/callback'],
      },
    ],
    claims: { email: ['email'], profile: ['name'] },
    cookies: { keys: [randomUUID()] },
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({
        sub,
        name: sub[0].toUpperCase() + sub.slice(1),
        email: `${sub}@example.com`,
      }),
    }),
  });
  server.on('request', provider.callback());
  return { issuer, clientId, secret, stop };
}

/**
 * Acts as the browser: follows `url`, signs in as `account`, consents (or with `consent: false`
 * refuses) and comes back to Switchboard. Gives the `status` and `text` of that last page.
 */
export async function browse(url, account = 'alice', { consent = true } = {}) {
  const { origin } = new URL(url);
  const cookies = new Map();
  let form;
  for (;;) {
    const response = await fetch(url, {
      method: form ? 'POST' : 'GET',
      body: form,
      redirect: 'manual',
      headers: { cookie: [...cookies.values()].join('; ') },
    });
    for (const [pair] of response.headers.getSetCookie().map((cookie) => cookie.split(';'))) {
      cookies.set(pair.split('=')[0], pair);
    }
    const [text, location] = [await response.text(), response.headers.get('location')];
    if (new URL(url).origin !== origin) return { status: response.status, text, url };
    form = undefined;
    if (location) {
      url = new URL(location, url).href;
      continue;
    }
    const prompt = text.match(/name="prompt" value="(\w+)"/)?.[1];
    assert.ok(prompt, `the provider answered ${response.status}: ${text}`);
    if (prompt === 'consent' && !consent) url += '/abort';
    else form = new URLSearchParams({ prompt, login: account, password: 'any' });
  }
}
