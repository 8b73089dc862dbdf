import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { launch } from '../support/process.mjs';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import { reaches, submit } from './stubs.mjs';

/** Starts the bridge as Claude Desktop would, from the entry that `connect` wrote. */
async function openBridge(t, path) {
  const { command, args, env } = JSON.parse(readFileSync(path)).mcpServers.switchboard;
  const running = launch(command, args, { env, input: null });
  t.after(() => running.child.kill('SIGKILL'));
  const write = (message) =>
    running.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let lastId = 0;
  async function rpc(method, params) {
    const id = ++lastId;
    write({ id, method, params });
    const answers = () => running.stdout.split('\n').slice(0, -1).map(JSON.parse);
    return (await until(() => answers().find((answer) => answer.id === id), method)).result;
  }
  const clientInfo = { name: 'test', version: '1' };
  const info = await rpc('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo,
  });
  write({ method: 'notifications/initialized' });
  const tool = (name, args) => rpc('tools/call', { name, arguments: args });
  return { running, info, rpc, write, tool };
}

const connect = (server) => server.json('connect', 'claude-desktop', '--queue', 'default');
const listening = async (server) => (await server.json('endpoint', 'list'))[0].listening;

test('it offers the endpoint over stdio, across a restart, until that is revoked', async (t) => {
  const server = await serve(t);
  const { path, slug } = await connect(server);
  const { running, info, rpc, tool } = await openBridge(t, path);
  assert.match(info.instructions, /claim_next/);
  assert.equal((await rpc('tools/list')).tools.length, 8);
  const id = await submit(server);
  const { lease_token } = (await tool('claim_next')).structuredContent;

  const waiting = tool('claim_next', { wait_seconds: 50 });
  await until(() => listening(server));
  await server.stop('SIGKILL');
  assert.match((await waiting).content[0].text, /^unavailable: /);
  await server.start();
  await tool('complete', { id, lease_token, reply: 'bridged' });
  assert.equal((await reaches(server, id, 'completed')).reply, 'bridged');
  assert.match((await tool('get_todo', { id: 'td_0' })).content[0].text, /^not_found: /);

  await server.json('endpoint', 'revoke', slug);
  assert.match((await tool('claim_next')).content[0].text, /^forbidden: .*revoked/);
  running.child.stdin.end();
  assert.equal((await running.ended).code, 0);
});

test('it can start before the server, and a cancelled claim stops waiting', async (t) => {
  const server = await serve(t);
  const { path } = await connect(server);
  await server.stop();
  const { rpc, write } = await openBridge(t, path);
  await server.start();
  assert.equal((await rpc('tools/list')).tools.length, 8);
  const params = { name: 'claim_next', arguments: { wait_seconds: 50 } };
  write({ id: 'claim', method: 'tools/call', params });
  await until(() => listening(server));
  write({ method: 'notifications/cancelled', params: { requestId: 'claim' } });
  await until(async () => !(await listening(server)));
});
