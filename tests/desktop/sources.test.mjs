import assert from 'node:assert/strict';
import test from 'node:test';
import { senderAt } from '../support/callers.mjs';
import { deliver, openedIssue } from './support/busy-day.mjs';
import { workspace } from './support/desktop.mjs';

const INTERPRETERS = { curl: 'sh', Python: 'python3', Node: process.execPath };

test('a sender’s snippets work when pasted, and its refusals are explained', async (t) => {
  const { desk, page } = await workspace(t, 'Senders');
  const agent = await desk.agent();

  async function paste(language, kind, env) {
    await page.click(language);
    const input = await page.code(`${language} ${kind}`);
    return desk.output(INTERPRETERS[language], [], { input, env });
  }

  await page.submit('Add sender', { Subject: 'ci' }, 'Add');
  const token = await page.code('Token');
  for (const language of Object.keys(INTERPRETERS))
    assert.match(await paste(language, 'snippet'), /pong/);
  await page.click('Done');

  for (const language of Object.keys(INTERPRETERS)) {
    const printed = paste(language, 'example', { SWITCHBOARD_SENDER_TOKEN: token });
    await agent.call('complete', { ...(await agent.claim()).lease, reply: `Hello, ${language}` });
    assert.match(await printed, new RegExp(`Hello, ${language}`));
  }

  const ci = senderAt(desk.url, token);
  const refused = await ci.post({ prompt: 'Hello' });
  await page.sees(refused.json.message, 'Recent refusals');

  await page.click('Revoke', 'ci');
  await page.click('Revoke');
  await page.sees('No senders');
  assert.equal((await ci.post({ text: 'Hello' })).status, 503);
});

test('a webhook’s deliveries and refusals are listed, and held work is approved from the overview', async (t) => {
  const { desk, page } = await workspace(t, 'Webhooks');
  const agent = await desk.agent('triager', { queues: ['triage'] });
  await page.submit(
    'Add webhook',
    { Name: 'repo', Queue: 'triage', 'Trusted logins': 'maintainer' },
    'Add',
  );
  const hook = { secret: await page.code('Secret'), url: await page.code('URL') };
  await page.click('Done');
  await page.sees('held unless caused by maintainer', 'repo');

  assert.equal((await deliver(hook, 'issues', openedIssue('It crashes'))).status, 202);
  const forged = await deliver({ ...hook, secret: 'wrong' }, 'issues', {});
  await page.sees('by visitor', 'Recent deliveries');
  await page.sees(forged.json.message, 'Recent refusals');

  await page.go('Overview');
  await page.click('Approve 1', 'Needs you');
  assert.match((await agent.claim()).todo.text, /It crashes/);
});

test('a schedule shows its firings before it is added, runs now, and pauses', async (t) => {
  const { desk, page } = await workspace(t, 'Schedules');
  const agent = await desk.agent();
  const timing = { cron: '30 6 1 1 *', tz: 'Asia/Tokyo' };
  await page.click('Add schedule');
  await page.fill({
    Name: 'new-year',
    Text: 'Plan the year',
    'Cron expression': timing.cron,
    'Time zone': timing.tz,
  });
  for (const firing of (await page.call('schedule.preview', timing)).upcoming)
    await page.sees(firing);
  await page.click('Add');

  await page.click('Run now', 'new-year');
  assert.equal((await agent.claim()).todo.text, 'Plan the year');
  await page.click('Pause', 'new-year');
  await page.sees('Paused', 'new-year');
  assert.equal((await desk.json('schedule', 'list'))[0].paused, true);

  await page.click('More for new-year');
  await page.click('Remove…');
  await page.click('Remove');
  await page.sees('No schedules');
});
