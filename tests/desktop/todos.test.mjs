import assert from 'node:assert/strict';
import test from 'node:test';
import { Key } from 'selenium-webdriver';
import { until } from '../support/wait.mjs';
import { workspace } from './support/desktop.mjs';

const listed = (page) =>
  page.run(
    'return [...document.querySelectorAll("[data-todo]")].map((row) => row.children[1].textContent)',
  );

async function lists(page, titles) {
  await until(async () => String(await listed(page)) === String(titles), `the list ${titles}`);
}

test('the owner sends work by keyboard alone, and continues a sender’s conversation', async (t) => {
  const { desk, page } = await workspace(t, 'Todos');
  const [ci, agent] = [await desk.sender(), await desk.agent()];
  await page.sees('No todos yet');

  await page.type('c');
  await page.field('Text');
  await page.type('/sb is not a command here', Key.ESCAPE);
  await page.sees('Press Escape again');
  await page.type(Key.ESCAPE);
  await page.gone('Require a JSON reply');
  await page.chord('k');
  await page.sees('Go to Todos');
  await page.type('new todo', Key.ENTER);
  assert.equal(await page.value('Text'), '/sb is not a command here');
  await page.chord(Key.ENTER);
  const own = await agent.claim();
  assert.deepEqual([own.todo.text, own.todo.user_id], ['/sb is not a command here', 'ui:owner']);

  await ci.submit({ text: 'Name a prime' });
  await agent.call('complete', { ...(await agent.claim()).lease, reply: 'Seven' });
  await page.click('Name a prime');
  await page.sees('Seven');
  await page.fill({ 'Follow-up': 'And the next?' });
  await page.click('Send the follow-up');
  const next = await agent.claim();
  assert.deepEqual(next.todo.history, [
    { role: 'user', text: 'Name a prime' },
    { role: 'assistant', text: 'Seven' },
  ]);
  await agent.call('complete', { ...next.lease, reply: 'Eleven' });
  await page.sees('Eleven');
});

test('filters, search, paging and the keys find a todo', async (t) => {
  const { desk, page } = await workspace(t, 'Todos');
  const [ci, agent] = [await desk.sender(), await desk.agent()];
  await ci.submit({ text: 'Feed the cat' });
  await agent.call('complete', { ...(await agent.claim()).lease, reply: 'It wanted salmon' });
  for (let n = 1; n <= 50; n++) await ci.submit({ text: `Page ${n} of docs`, channel: 'docs' });

  await page.sees('Page 50 of docs');
  await page.click('Older');
  await lists(page, ['Feed the cat']);
  await page.fill({ Queue: 'docs' });
  await until(async () => (await listed(page)).length === 50);
  await page.fill({ Status: 'Completed' });
  await page.sees('No todos match');
  await page.click('Clear filters');

  await page.type('/', 'salmon');
  await lists(page, ['Feed the cat']);
  await page.type(Key.ARROW_DOWN, Key.ENTER);
  await page.sees('It wanted salmon');
  await page.type(Key.ESCAPE);
  await page.gone('It wanted salmon');
  assert.match(await page.focused(), /Feed the cat/);
});

test('bulk actions count what they apply to, and rows stand still while selected', async (t) => {
  const { desk, page } = await workspace(t, 'Todos');
  const [ci, gone, agent] = [await desk.sender(), await desk.sender('gone'), await desk.agent()];
  const failed = await ci.submit({ text: 'Failing' });
  await agent.call('fail', { ...(await agent.claim()).lease, error: 'No luck', retry: false });
  const held = await gone.submit({ text: 'Held' });
  await desk.json('sender', 'revoke', 'gone');
  const pending = await ci.submit({ text: 'Waiting' });
  const statuses = () =>
    Promise.all(
      [failed, held, pending].map(async (id) => (await desk.json('runs', 'get', id)).status),
    );
  await lists(page, ['Waiting', 'Held', 'Failing']);

  await page.click('Select all on this page');
  await page.sees('Approve 1 Retry 1 Stop 2');
  await ci.submit({ text: 'Newcomer' });
  await page.sees('3 open', 'Screens');
  assert.deepEqual(await listed(page), ['Waiting', 'Held', 'Failing']);
  await page.click('Retry 1');
  await lists(page, ['Newcomer', 'Waiting', 'Held', 'Failing']);
  assert.deepEqual(await statuses(), ['pending', 'held', 'pending']);

  await page.click('Select Held');
  await page.click('Approve 1');
  await page.sees('Approved 1 todo');
  assert.deepEqual(await statuses(), ['pending', 'pending', 'pending']);

  await page.click('Select Waiting');
  const last = await page.field('Select Failing');
  await page.driver.actions().keyDown(Key.SHIFT).click(last).keyUp(Key.SHIFT).perform();
  await page.click('Stop 3');
  await page.sees('Stop 3 todos?');
  await page.click('Stop');
  await page.sees('Stopped 3 todos');
  assert.deepEqual(await statuses(), ['stopped_soft', 'stopped_soft', 'stopped_soft']);
});

test('the overview shows work in flight, and each thing that needs the owner has its fix', async (t) => {
  const { desk, page } = await workspace(t);
  const ci = await desk.sender();
  await ci.submit({ text: 'Anyone?', channel: 'lonely' });
  await page.click('Vend endpoint', 'Needs you');
  assert.equal(await page.value('Queues'), 'lonely');
  await page.click('Cancel');

  const agent = await desk.agent('helper', { queues: ['lonely'] });
  const { lease } = await agent.claim();
  await page.sees('helper Working on 1', 'Patch board');
  await agent.call('fail', { ...lease, error: 'No luck', retry: false });
  const again = agent.claim();
  await page.sees('helper Listening', 'Patch board');
  await page.click('Retry', 'Needs you');
  await agent.call('complete', { ...(await again).lease, reply: 'Done' });
  await page.sees('1 completed', 'Throughput');

  await desk.agent('brief', { queues: ['lonely'], expires: { seconds: 3600 } });
  await page.click('Replace', 'Needs you');
  await page.sees('Replace the endpoint of brief');
  await page.click('Replace');
  await page.click('Done');
  await page.gone('Needs you');
});
