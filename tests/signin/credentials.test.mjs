import assert from 'node:assert/strict';
import { createHmac, randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { request } from '../support/callers.mjs';
import { startProvider } from '../support/provider.mjs';
import { serve } from '../support/switchboard.mjs';
import { linkTo, signIn } from './support.mjs';

const SCOPES = ['dispatch', 'runs:own', 'runs:read', 'runs:write'];
const OWNER_TOOLS = ['endpoint.vend', 'endpoint.replace', 'sender.add', 'session.reset', 'vend'];
const OWNER_PATHS = ['/endpoints', '/senders', '/approvals', '/callback', '/.well-known/jwks.json'];
const OWNER_COMMANDS = ['endpoint vend x --queue b', 'sender add x', 'revoke-all --yes', 'logout'];
/** Sent along with every call, since authority must never come from the request. */
const MORE = { queues: ['b'], verbs: ['dispatch'], scopes: SCOPES, expires: 'never', rate: 0 };

/** Who holds what power, leaving out what mere use changes. */
async function grants(server) {
  const ofUse = ['last_used_at', 'last_ignored', 'client', 'leases', 'listening'];
  const kinds = ['endpoint', 'sender', 'webhook', 'launcher', 'schedule'];
  const lists = await Promise.all(kinds.map((kind) => server.json(kind, 'list')));
  const { owner, signed_in, lan } = await server.json('status');
  const kept = (key, value) => (ofUse.includes(key) ? undefined : value);
  return JSON.parse(JSON.stringify({ lists, owner, signed_in, lan }, kept));
}

test('no credential changes a grant, on any route or with any tool', async (t) => {
  const ofEnvironment = randomUUID();
  const tokens = JSON.stringify({ [ofEnvironment]: { subject: 'env', scopes: SCOPES } });
  const server = await serve(t, { env: { SWITCHBOARD_INGRESS_TOKENS: tokens } });
  await signIn(server, linkTo(await startProvider(t)));
  const sender = await server.sender('ci', ...SCOPES.flatMap((scope) => ['--scope', scope]));
  const agent = await server.agent('bot', '--queue', 'a', '--send-to', 'a');
  const neighbour = await server.agent('neighbour', '--queue', 'b');
  const hook = await server.json('webhook', 'add', 'hub', '--kind', 'github', '--channel', 'c');
  const [revokedSender, revokedAgent] = [await server.sender('old'), await server.agent('old')];
  await server.json('sender', 'revoke', 'old');
  await server.json('endpoint', 'revoke', revokedAgent.slug);

  const credentials = {
    none: undefined,
    unknown: `sbk_${'A'.repeat(43)}`,
    sender: sender.token,
    'sender from the environment': ofEnvironment,
    'revoked sender': revokedSender.token,
    endpoint: agent.token,
    'another endpoint': neighbour.token,
    'revoked endpoint': revokedAgent.token,
    webhook: hook.secret,
  };
  const tools = (await agent.rpc('tools/list')).json.result.tools.map(({ name }) => name);
  assert.equal(tools.length, 9);
  const before = await grants(server);

  /** What a tool needs in order to work, were the credential right. */
  async function workFor(tool) {
    const id = await sender.submit({ text: 'work', channel: 'a' });
    if (tool.startsWith('claim')) return { id };
    const { lease_token } = await agent.call('claim', { id });
    return { id, lease_token, parent_id: id };
  }

  for (const [kind, token] of Object.entries(credentials)) {
    await t.test(kind, async () => {
      const id = await sender.submit({ text: 'work', channel: 'a' });
      const reached = new Set();
      async function attempt(label, url, options) {
        const answer = await request(url, { token, ...options });
        assert.ok(answer.status < 500, `${label}: ${answer.text}`);
        const failed = answer.json?.error || answer.json?.result?.isError;
        if (answer.status < 300 && !failed) reached.add(label);
        return answer;
      }

      for (const name of [...tools, ...OWNER_TOOLS]) {
        const work = { ...(await workFor(name)), reply: 'r', error: 'e', text: 't', queue: 'a' };
        const params = { name, arguments: { wait_seconds: 0, ...work, ...MORE } };
        const body = { jsonrpc: '2.0', id: 1, method: 'tools/call', params };
        await attempt(name, agent.url, { body });
      }
      for (const command of OWNER_COMMANDS) {
        await attempt(command, `${server.url}/ingress`, { body: { text: `/sb ${command}` } });
      }
      await attempt('widening', `${server.url}/ingress`, { body: { text: 't', ...MORE } });
      const body = JSON.stringify({ text: 'work', channel: 'c', async: true });
      const signature = createHmac('sha256', token ?? '').update(body);
      const headers = {
        'x-hub-signature-256': `sha256=${signature.digest('hex')}`,
        'x-github-event': 'push',
        'x-github-delivery': randomUUID(),
      };
      const paths = [
        '/ingress',
        '/runs',
        '/runs/ID',
        '/runs/ID/stop',
        '/hooks/hub',
        ...OWNER_PATHS,
      ];
      for (const origin of [server.url, new URL(hook.url).origin]) {
        for (const path of paths) {
          for (const method of ['GET', 'POST', 'PUT', 'PATCH', 'DELETE']) {
            const options = { method, headers, body: method === 'GET' ? undefined : body };
            await attempt(`${method} ${path}`, origin + path.replace('ID', id), options);
          }
        }
      }

      const ofSenders = ['POST /ingress', 'GET /runs', 'GET /runs/ID', 'POST /runs/ID/stop'];
      const expected = {
        sender: ofSenders,
        'sender from the environment': ofSenders,
        endpoint: tools,
        webhook: ['POST /hooks/hub'],
      };
      assert.deepEqual([...reached], expected[kind] ?? []);
      assert.deepEqual(await grants(server), before);
    });
  }
});
