import { createHash, createHmac, generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { listen } from '../support/provider.mjs';

export const newKey = () => ({
  kid: randomUUID(),
  ...generateKeyPairSync('ec', { namedCurve: 'P-256' }),
});
const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

/**
 * A provider that signs anyone in at once. A test makes it odd or wrong by setting `metadata`,
 * `redirect` or `claims` (each is laid over the usual), `alg`, `key`, `signer` or `secret`.
 */
export async function mockProvider(t, { path = '', server: tls } = {}) {
  const { server, port } = await listen(t, tls);
  const origin = `${tls ? 'https' : 'http'}://127.0.0.1:${port}`;
  const mock = { issuer: origin + path, clientId: 'switchboard', alg: 'ES256', key: newKey() };
  const codes = new Map();

  function idToken(nonce) {
    const iat = Math.floor(Date.now() / 1000);
    const usual = { iss: mock.issuer, sub: 'alice', aud: mock.clientId, iat, exp: iat + 600 };
    const claims = { ...usual, nonce, email: 'alice@example.com', ...mock.claims };
    const signed = `${encode({ alg: mock.alg, kid: mock.key.kid })}.${encode(claims)}`;
    const { privateKey: key } = mock.signer ?? mock.key;
    const signature = {
      ES256: () => sign('sha256', Buffer.from(signed), { key, dsaEncoding: 'ieee-p1363' }),
      HS256: () => createHmac('sha256', mock.secret).update(signed).digest(),
      none: () => Buffer.of(),
    }[mock.alg]();
    return `${signed}.${signature.toString('base64url')}`;
  }

  /** Where the browser is sent back to from this authorization URL. */
  mock.authorize = (url) => {
    const asked = Object.fromEntries(new URL(url, origin).searchParams);
    const code = randomUUID();
    codes.set(code, asked);
    const query = new URLSearchParams({ code, state: asked.state, ...mock.redirect });
    return `${asked.redirect_uri}?${query}`;
  };

  function redeem(form) {
    const asked = codes.get(form.get('code'));
    codes.delete(form.get('code'));
    const challenge = createHash('sha256').update(form.get('code_verifier')).digest('base64url');
    if (mock.secret && form.get('client_secret') !== mock.secret) {
      const error_description = `bad secret ${form.get('client_secret')}`;
      return { error: 'invalid_client', error_description };
    }
    if (asked?.code_challenge !== challenge) return { error: 'invalid_grant' };
    return { access_token: 'access', token_type: 'Bearer', id_token: idToken(asked.nonce) };
  }

  const documents = {
    'openid-configuration': () => ({
      issuer: mock.issuer,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      jwks_uri: `${origin}/keys`,
      response_types_supported: ['code'],
      subject_types_supported: ['public'],
      id_token_signing_alg_values_supported: ['ES256', 'HS256', 'none'],
      token_endpoint_auth_methods_supported: ['client_secret_post', 'none'],
      ...mock.metadata,
    }),
    keys: () => ({
      keys: [{ ...mock.key.publicKey.export({ format: 'jwk' }), kid: mock.key.kid }],
    }),
    token: redeem,
  };
  server.on('request', async (request, response) => {
    const name = new URL(request.url, origin).pathname.split('/').at(-1);
    if (mock.down) return response.writeHead(503).end();
    if (name === 'authorize') {
      return response.writeHead(302, { location: mock.authorize(request.url) }).end();
    }
    const body = documents[name](new URLSearchParams(await text(request)));
    response.writeHead(body.error ? 400 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(body));
  });
  return mock;
}
