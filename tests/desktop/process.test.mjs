import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import test from 'node:test';
import { request } from '../support/callers.mjs';
import { until } from '../support/wait.mjs';
import { DESKTOP, desktop, workspace } from './support/desktop.mjs';

const CANNOT_START = 'Switchboard cannot start';
const isServing = async ({ url }) => (await request(`${url}/healthz`)).text === 'ok';

async function hasWebview(desk) {
  const children = await desk.spawn('ps', ['--ppid', desk.app.child.pid, '-o', 'args=']).ended;
  return children.stdout.includes('WebKitWebProcess');
}

test('it starts hidden, opens from the tray or a second start, and closing frees the webview', async (t) => {
  const desk = await desktop(t);
  const app = await desk.start('--hidden');
  await until(async () => (await desk.panel.labels()).includes('Open'));
  assert.deepEqual([await desk.windows(), await hasWebview(desk)], [[], false]);

  for (const open of [() => desk.panel.click('Open'), () => desk.output(DESKTOP)]) {
    await open();
    await desk.window();
    await until(() => hasWebview(desk));
    await desk.closeWindow();
    await until(async () => !(await hasWebview(desk)));
    assert.ok(await isServing(desk));
  }

  await desk.panel.click('Quit');
  assert.equal((await app.ended).code, 0);
});

test('SIGTERM ends it cleanly, and what was queued is still there', async (t) => {
  const desk = await desktop(t);
  const app = await desk.start();
  const { runId } = await desk.json('send', '--async', 'Keep me');
  app.child.kill('SIGTERM');
  assert.equal((await app.ended).code, 0);

  await desk.start('--hidden');
  assert.equal((await desk.json('runs', 'get', runId)).status, 'pending');
});

test('with no tray, closing only minimises, and the window can revoke and quit', async (t) => {
  const { desk, page } = await workspace(t, 'Overview', { trayHost: false });
  const agent = await desk.agent();
  const window = await desk.window();
  await desk.closeWindow();
  await desk.output('xdotool', ['windowactivate', '--sync', window]);

  await page.click('More');
  await page.click('Revoke everything…');
  await page.click('Revoke everything');
  await page.sees('Revoked 1 credential');
  assert.equal((await agent.rpc('tools/list')).status, 401);

  await desk.press('Switchboard', 'ctrl+q');
  await until(async () => (await desk.cli(['status'])).code === 3);
});

test('with no tray, a hidden start still leaves a window to come back to', async (t) => {
  const desk = await desktop(t, { trayHost: false });
  await desk.start('--hidden');
  await until(() => hasWebview(desk));
});

test('Quit asks first while launched work is running', async (t) => {
  const { desk, page } = await workspace(t);
  const command = ['sh', '-c', 'until [ -e go ]; do sleep 0.05; done; cat'];
  await page.call('launcher.add', { agent: 'slow', queues: ['default'], options: { command } });
  const sending = desk.cli(['send', 'Nearly done']);
  await page.sees('Working on 1');

  await desk.panel.click('Quit');
  await desk.press('Quit Switchboard?', 'Escape');
  await until(async () => !(await desk.windows('Quit Switchboard?')).length);
  assert.match((await desk.json('status')).headline, /^Working/);

  await desk.panel.click('Quit');
  await desk.press('Quit Switchboard?', 'Return');
  await until(async () => !(await desk.windows()).length);
  await desk.output('touch', [join(desk.home, 'work/go')]);
  assert.equal((await sending).stdout.trim(), 'Nearly done');
  await until(async () => (await desk.cli(['status'])).code === 3);
});

test('a taken port is explained, and can be tried again or left for a spare one', async (t) => {
  const squatter = createServer().listen(0, '127.0.0.1');
  t.after(() => squatter.close());
  await once(squatter, 'listening');
  const { port } = squatter.address();
  const desk = await desktop(t, { env: { SWITCHBOARD_PORT: String(port) } });

  desk.app = desk.spawn(DESKTOP, ['--hidden']);
  await desk.press(CANNOT_START, 'Right', 'Return');
  await desk.serving();
  assert.match(desk.app.stderr, new RegExp(`${CANNOT_START}.*${port}`));
  assert.notEqual(desk.url, `http://127.0.0.1:${port}`);
  await desk.stopApp();

  desk.app = desk.spawn(DESKTOP, ['--hidden']);
  await desk.window(CANNOT_START);
  squatter.close();
  await desk.press(CANNOT_START, 'Return');
  await desk.serving();
  assert.equal(desk.url, `http://127.0.0.1:${port}`);
});

test('a damaged store is explained in a dialog and left as it is', async (t) => {
  const desk = await desktop(t);
  const damaged = 'This is not a database. '.repeat(500);
  mkdirSync(desk.home, { mode: 0o700 });
  writeFileSync(desk.database, damaged);

  const app = desk.spawn(DESKTOP);
  await desk.press(CANNOT_START, 'Return');
  const { code, stderr } = await app.ended;
  assert.equal(code, 1);
  assert.ok(stderr.includes(desk.database), stderr);
  assert.equal(readFileSync(desk.database, 'utf8'), damaged);
});

test('with no display it points to `switchboard serve`', async (t) => {
  const desk = await desktop(t);
  const { code, stderr } = await desk.spawn(DESKTOP, [], { env: { DISPLAY: '' } }).ended;
  assert.equal(code, 1);
  assert.match(stderr, /switchboard serve/);
});
