import assert from 'node:assert/strict';

import test from 'node:test';
import { until } from '../support/wait.mjs';
import { workspace } from './support/desktop.mjs';
import { retry } from './support/retry.mjs';

const menuReads = (desk, labels, ...path) =>
  retry(`the menu ${labels}`, async () => {
    assert.deepEqual(await desk.panel.labels(...path), labels);
    return true;
  });

test('the tray follows the server: its status, icon, grants and their last use', async (t) => {
  const { desk } = await workspace(t);
  const icons = new Set();
  async function shows(headline) {
    await retry(headline, async () => (await desk.panel.labels())[0] === headline);
    icons.add(await desk.panel.icon());
  }
  await menuReads(desk, ['Idle', 'Open', 'Pause all', 'Revoke everything…', 'Quit']);
  await shows('Idle');

  const [ci, agent] = [await desk.sender('night_ci'), await desk.agent()];
  await menuReads(desk, [ci.summary, 'Never used', 'Revoke'], 'night_ci');
  await ci.submit({ text: 'One' });
  await ci.submit({ text: 'Two' });
  const { lease } = await agent.claim();
  await shows('Working · 1 running · 1 waiting');
  await until(async () =>
    /^Last used \d+ \w+, \d\d:\d\d$/.test((await desk.panel.labels('worker'))[1]),
  );

  await agent.call('fail', { ...lease, error: 'No luck', retry: false });
  await shows('Needs you · 1 waiting');
  await desk.panel.click('Pause all');
  await shows('Paused · 1 waiting');
  assert.equal(icons.size, 4);
  assert.equal((await agent.claim({ wait_seconds: 0 })).todo, undefined);
  await desk.panel.click('Resume all');
  assert.equal((await agent.claim()).todo.text, 'Two');
});

test('Revoke takes one token of a subject, and Revoke everything asks first', async (t) => {
  const { desk } = await workspace(t);
  const [kept, dropped, agent] = [await desk.sender(), await desk.sender(), await desk.agent()];
  await desk.panel.click(`ci (${dropped.prefix}…)`, 'Revoke');
  await menuReads(desk, [kept.summary, 'Never used', 'Revoke'], 'ci');
  assert.equal((await dropped.post({ text: '/sb ping' })).status, 401);

  await desk.panel.click('Revoke everything…');
  await desk.press('Revoke everything?', 'Escape');
  await until(async () => !(await desk.windows('Revoke everything?')).length);
  assert.equal((await kept.post({ text: '/sb ping' })).json.reply, 'pong');

  await desk.panel.click('Revoke everything…');
  await desk.press('Revoke everything?', 'Return');
  await menuReads(desk, ['Idle', 'Open', 'Pause all', 'Revoke everything…', 'Quit']);
  assert.equal((await agent.rpc('tools/list')).status, 401);
  assert.equal((await kept.post({ text: '/sb ping' })).status, 503);
});

test('with 100 endpoints no menu is long, and any one can be revoked', async (t) => {
  const { desk } = await workspace(t);
  const agents = [];
  for (let n = 100; n < 200; n++) agents.push(await desk.agent(`agent-${n}`));
  const groups = [100, 120, 140, 160, 180].map((n) => `agent-${n} – agent-${n + 19}`);
  await menuReads(desk, [
    'Idle',
    'Open',
    'Pause all',
    'Agents',
    ...groups,
    'Revoke everything…',
    'Quit',
  ]);

  await desk.panel.click(groups[3], 'agent-173', 'Revoke');
  await until(async () => (await agents[73].rpc('tools/list')).status === 401);
  assert.equal(
    (await desk.json('endpoint', 'list')).filter(({ state }) => state === 'active').length,
    99,
  );
});

test('a burst of trouble makes one notification', async (t) => {
  const { desk } = await workspace(t);
  const ci = await desk.sender();
  await desk.closeWindow();
  // Revoking the sender holds the work in all five queues at the same instant.

  for (const channel of ['a', 'b', 'c', 'd', 'e']) {
    await desk.json('queue', 'pause', channel);
    await ci.submit({ text: 'Hello', channel });
  }
  await desk.json('sender', 'revoke', 'ci');

  await until(() => desk.panel.notifications.length);
  assert.deepEqual(desk.panel.notifications, [
    {
      title: 'Switchboard needs you',
      body: '1 todo held in a for your approval.\n1 todo held in b for your approval.\nAnd 3 more.',
    },
  ]);
});
