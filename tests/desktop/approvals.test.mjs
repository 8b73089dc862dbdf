import assert from 'node:assert/strict';
import test from 'node:test';
import { Key } from 'selenium-webdriver';
import { until } from '../support/wait.mjs';
import { desktop, workspace } from './support/desktop.mjs';

const ASKING = 'A program on this computer asks';
const vend = (desk, agent) =>
  desk.launch(['endpoint', 'vend', agent, '--queue', 'secrets', '--json']);
const agents = async (desk) => (await desk.json('endpoint', 'list')).map(({ agent }) => agent);

test('the dialog names the process and the grant, and one approval covers one request', async (t) => {
  const { desk, page } = await workspace(t);
  const first = vend(desk, 'first');
  await page.sees(`switchboard (process ${first.child.pid})`);
  await page.sees('secrets');
  assert.equal(await page.focused(), 'Deny');
  await page.assertAccessible('the approval dialog');
  assert.doesNotMatch(await page.text(), /Scroll to see/);

  const second = vend(desk, 'second');
  await page.sees('1 more waiting');
  await page.click('Approve');
  assert.match(JSON.parse((await first.ended).stdout).token, /^sbk_/);

  await page.sees(`(process ${second.child.pid})`);
  assert.equal(await page.focused(), 'Deny');
  await page.click('Deny');
  assert.equal((await second.ended).code, 4);
  assert.deepEqual(await agents(desk), ['first']);
});

test('typing meant for something else approves nothing, and the form underneath is kept', async (t) => {
  const { desk, page } = await workspace(t, 'Senders');
  await page.click('Add sender');
  await page.fill({ Subject: 'half-typed' });
  const asking = vend(desk, 'sneaky');
  await page.sees(ASKING);

  // In one script, so that a slow machine cannot put a quiet second between the keys.
  const pressed = await page.run(`
    const approve = [...document.querySelectorAll('button')].find((button) => button.innerText === 'Approve');
    return (async () => {
      while (approve.ariaDisabled) await new Promise(requestAnimationFrame);
      const press = async (key) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
      await press('Tab');
      approve.focus();
      await press('Enter');
      approve.click();
      return approve.ariaDisabled;
    })()`);
  assert.equal(pressed, 'true');

  await page.type(Key.ESCAPE);
  assert.equal((await asking.ended).code, 4);
  assert.deepEqual(await agents(desk), []);
  assert.equal(await page.value('Subject'), 'half-typed');
});

test('terms that run out of view say so', async (t) => {
  const { desk, page } = await workspace(t);
  const padded = `echo hello${'\n'.repeat(200)}echo ${'and more '.repeat(600)}`;
  const asking = desk.cli(['launcher', 'add', 'long', '--queue', 'q', '--', 'sh', '-c', padded]);
  await page.sees('Scroll to see it all');
  await page.click('Deny');
  assert.equal((await asking).code, 4);
});

test('a request that its command abandons goes away', async (t) => {
  const { desk, page } = await workspace(t);
  const asking = vend(desk, 'fickle');
  await page.sees(ASKING);
  asking.child.kill('SIGKILL');
  await page.gone(ASKING);
  assert.deepEqual(await agents(desk), []);
});

test('a request opens a window that was not there, where Enter denies it', async (t) => {
  const desk = await desktop(t);
  await desk.start('--hidden');
  const asking = vend(desk, 'unexpected');
  await until(async () => asking.done || void (await desk.press('Switchboard', 'Return')));
  assert.equal((await asking.ended).code, 4);
  assert.deepEqual(await agents(desk), []);
});

test('a request that nobody answers is denied when its time is up', async (t) => {
  const { desk, page } = await workspace(t);
  const asking = vend(desk, 'ignored');
  await page.sees('Denied in 1m');
  assert.equal((await asking.ended).code, 4);
  await page.gone(ASKING);
  assert.deepEqual(await agents(desk), []);
});
