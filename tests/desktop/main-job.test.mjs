import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Key } from 'selenium-webdriver';
import { agentAt } from '../support/callers.mjs';
import { until } from '../support/wait.mjs';
import { workspace } from './support/desktop.mjs';

async function gitDiff(desk) {
  const file = join(desk.userHome, 'greeting.txt');
  writeFileSync(file, 'Hello, "world"\n');
  await desk.output('sh', ['-c', 'git init --quiet && git add greeting.txt']);
  writeFileSync(file, 'Grüß dich,\t<world> \\o/\n');
  return desk.output('git', ['diff']);
}

test('vend in the window, post a diff with curl, reply over MCP, revoke from the tray', async (t) => {
  const { desk, page } = await workspace(t, 'Agents');

  await page.submit('Register agent', { Name: 'reviewer' }, 'Register');
  await page.click('Vend', 'Registered agents');
  await page.fill({ Queues: 'review' });
  await page.click('Vend');
  await page.click('Copy .mcp.json');
  await page.sees('Copied');
  const { url, headers } = JSON.parse(await desk.clipboard()).mcpServers.switchboard;
  const credential = await page.code('Credential');
  assert.equal(headers.Authorization, `Bearer ${credential}`);
  await page.click('Done');

  await page.go('Senders');
  await page.submit('Add sender', { Subject: 'ci' }, 'Add');
  const token = await page.code('Token');
  await page.click('Done');
  await page.go('Todos');

  const diff = await gitDiff(desk);
  const curl = desk.output(
    'curl',
    ['-sS', `${desk.url}/ingress`, '-H', `Authorization: Bearer ${token}`, '--data-binary', '@-'],
    { input: JSON.stringify({ text: diff, channel: 'review' }) },
  );

  const client = new Client({ name: 'the-official-sdk', version: '1.0.0' });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
  );
  t.after(() => client.close());
  const { todo, lease_token } = (await client.callTool({ name: 'claim_next', arguments: {} }))
    .structuredContent;
  assert.equal(todo.text, diff);

  await page.click(todo.title);
  await page.sees('Lease ends in');
  await client.callTool({
    name: 'complete',
    arguments: { id: todo.id, lease_token, reply: 'Looks **good**.' },
  });
  assert.equal(JSON.parse(await curl).reply, 'Looks **good**.');
  await page.sees('Looks good.', 'Reply from reviewer');

  await desk.panel.click('reviewer', 'Revoke');
  await until(async () => !(await desk.panel.labels()).includes('reviewer'));
  assert.equal((await agentAt({ url, token: credential }).rpc('tools/list')).status, 401);
  await page.go('Agents');
  await page.sees('1 revoked or expired');
});

test('only Done closes the reveal, and then the secret is gone from the page', async (t) => {
  const { page } = await workspace(t, 'Agents');
  await page.submit('Vend endpoint', { Agent: 'reviewer', Queues: 'review' }, 'Vend');
  const secret = await page.code('Credential');

  await page.type(Key.ESCAPE);
  await page.driver.actions().move({ x: 20, y: 20 }).click().perform();
  await page.chord('k');
  await page.type('c');
  assert.equal(await page.code('Credential'), secret);

  await page.click('Done');
  await page.gone('Copy it now');
  const kept = await page.run(
    'return document.documentElement.outerHTML + JSON.stringify([localStorage, sessionStorage])',
  );
  assert.ok(!kept.includes(secret));
  await page.sees(secret.slice(0, 8), 'reviewer');
});
