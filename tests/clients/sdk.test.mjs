import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as TransportV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { MODERN } from '../support/mcp.mjs';
import { ROOT, launch } from '../support/process.mjs';
import { staffed } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

const LEGACY = '2025-11-25';
const NEGOTIATING = { versionNegotiation: { mode: 'auto' } };

async function connect(t, agent, [SdkClient, Transport, options]) {
  const requestInit = { headers: { authorization: `Bearer ${agent.token}` } };
  const transport = new Transport(new URL(agent.url), { requestInit });
  const client = new SdkClient({ name: 'test', version: '1' }, options);
  await client.connect(transport);
  t.after(() => client.close());
  return { client, transport };
}

const typescript =
  (...sdk) =>
  async (t, agent) => {
    const { client, transport } = await connect(t, agent, sdk);
    assert.equal((await client.listTools()).tools.length, 8);
    const { todo, lease_token } = (await client.callTool({ name: 'claim_next' })).structuredContent;
    const reply = todo.text.toUpperCase();
    await client.callTool({ name: 'complete', arguments: { id: todo.id, lease_token, reply } });
    return transport.protocolVersion;
  };

const python = (mode) => async (_, agent) => {
  const args = [join(import.meta.dirname, 'agent.py'), agent.url, mode];
  const env = { SWITCHBOARD_TOKEN: agent.token };
  const { code, stdout, stderr } = await launch(join(ROOT, 'tests/.venv/bin/python'), args, { env })
    .ended;
  assert.equal(code, 0, stderr);
  return stdout.trim();
};

for (const [sdk, revision, work] of [
  ['TypeScript 1.x', LEGACY, typescript(ClientV1, TransportV1)],
  ['TypeScript 2.x', LEGACY, typescript(Client, StreamableHTTPClientTransport)],
  ['TypeScript 2.x', MODERN, typescript(Client, StreamableHTTPClientTransport, NEGOTIATING)],
  ['Python', LEGACY, python('legacy')],
  ['Python', MODERN, python('auto')],
]) {
  test(`the ${sdk} SDK claims and completes a posted todo on ${revision}`, async (t) => {
    const { sender, agent } = await staffed(t);
    const [posted, spoken] = await Promise.all([sender.post({ text: 'café 🦀' }), work(t, agent)]);
    assert.deepEqual([posted.json.reply, spoken], ['CAFÉ 🦀', revision]);
  });
}

test('the TypeScript SDK hears the doorbell', async (t) => {
  const { sender, agent } = await staffed(t);
  const { client } = await connect(t, agent, [Client, StreamableHTTPClientTransport, NEGOTIATING]);
  const uri = 'switchboard://queues/default';
  const rung = [];
  client.setNotificationHandler('notifications/resources/updated', ({ params }) =>
    rung.push(params.uri),
  );
  await client.listen({ resourceSubscriptions: [uri] });
  await sender.submit({ text: 'x' });
  assert.equal(await until(() => rung[0], 'a ring'), uri);
});
