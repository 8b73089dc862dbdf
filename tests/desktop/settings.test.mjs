import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { CLI } from '../support/process.mjs';
import { until } from '../support/wait.mjs';
import { workspace } from './support/desktop.mjs';

test('a queue is made, set and paused, and the record says who did it', async (t) => {
  const { desk, page } = await workspace(t, 'Queues');
  await page.submit('Add queue', { Name: 'Review' }, 'Add');
  await page.submit(
    'Settings of review',
    { Lease: 2, 'Lease: unit': 'hours', Attempts: 5 },
    'Save',
  );
  await page.click('Pause review');
  await page.sees('Paused 2h lease, 5 attempts', 'review');
  const [{ lease_seconds, max_attempts, health }] = await desk.json('queue', 'list');
  assert.deepEqual([lease_seconds, max_attempts, health], [7200, 5, 'paused']);

  await page.go('Activity');
  const [{ action, actor }] = await desk.json('audit');
  assert.deepEqual([action, actor], ['queue.pause', 'ui:owner']);
  await page.sees(action);
});

test('each setting takes effect', async (t) => {
  const { desk, page } = await workspace(t, 'Settings');
  const autostart = join(desk.userHome, '.config/autostart/Switchboard.desktop');
  await page.click('Start at login');
  await until(
    () =>
      existsSync(autostart) &&
      /Exec=.*switchboard-desktop"? --hidden/.test(readFileSync(autostart, 'utf8')),
  );
  await until(() =>
    page.run(
      'return document.querySelector("[aria-label^=Start][role=switch]").ariaChecked === "true"',
    ),
  );
  await page.click('Start at login');
  await until(() => !existsSync(autostart));

  await page.click('Dark');
  assert.equal(await page.run('return getComputedStyle(document.body).colorScheme'), 'dark');

  await page.fill({ 'Keep ended todos': '7 days' });
  await page.click('Cancel');
  assert.equal(await page.value('Keep ended todos'), 'forever');
  await page.fill({ 'Keep ended todos': '30 days' });
  await page.click('Delete old todos');
  await page.click('Notifications');
  await page.fill({ Port: 8181 });
  await page.click('Save');
  await page.sees('will listen on 8181');
  assert.deepEqual(await page.call('settings.get'), {
    port: 8181,
    retention: { seconds: 30 * 86_400 },
    notifications: false,
    onboarded: true,
  });

  await page.click('Back up…');
  await desk.press('Save a backup', 'alt+s');
  await page.sees('Backed up to');
  const [, backup] = (await page.text()).match(/Backed up to (.*\.db)/);
  assert.match(readFileSync(backup, 'latin1'), /^SQLite format 3/);
});

test('with the LAN on, the reveal’s commands work as they are', async (t) => {
  const { desk, page } = await workspace(t, 'Settings');
  await page.submit('Turn on', { Address: '127.0.0.2' }, 'Turn on');
  const fingerprint = await page.code('Fingerprint');
  assert.equal(fingerprint, (await desk.json('status')).lan.fingerprint);

  async function commandFor(label) {
    await page.click('Another machine');
    const command = await page.code(label);
    await page.click('Done');
    return command;
  }
  await page.go('Agents');
  await page.submit('Vend endpoint', { Agent: 'remote', Queues: 'default' }, 'Vend');
  const work = await commandFor('To run work there');
  await page.go('Senders');
  await page.submit('Add sender', { Subject: 'laptop' }, 'Add');
  const send = await commandFor('To run send there');

  desk.install('switchboard', `exec '${CLI}' "$@"`);
  const elsewhere = { env: { SWITCHBOARD_HOME: join(desk.userHome, 'elsewhere') } };
  desk.spawn('sh', ['-c', work.replace('--preset claude', '-- tr a-z A-Z')], elsewhere);
  assert.equal((await desk.output('sh', ['-c', send], elsewhere)).trim(), 'SAY HELLO');

  await page.go('Settings');
  await page.click('Turn off');
  await page.click('Turn off');
  await page.gone('Fingerprint');
  assert.equal((await desk.json('status')).lan, null);
});
