import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import test from 'node:test';
import { Key } from 'selenium-webdriver';
import { request } from '../support/callers.mjs';
import { until } from '../support/wait.mjs';
import { deliver, openedIssue } from './support/busy-day.mjs';
import { workspace } from './support/desktop.mjs';
import { tourScreens } from './support/tour.mjs';

/** A server that the window must never reach. */
async function tripwire(t) {
  const hits = [];
  const server = createServer((incoming, response) =>
    response.end(String(hits.push(incoming.url))),
  );
  t.after(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { hits, url: `http://127.0.0.1:${server.address().port}/` };
}

test('markup in every field stays text', async (t) => {
  const { desk, page } = await workspace(t);
  const wire = await tripwire(t);
  const markup = (field) =>
    `<img class=planted src=${wire.url} onerror=planted=1><b class=planted>${field}</b>`;
  const [ci, agent] = [await desk.sender(), await desk.agent()];

  await agent.rpc('initialize', {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: '<i class=planted>client', version: '1' },
  });
  await ci.post({ [markup('key')]: 1 });
  const id = await ci.submit({
    text: markup('text'),
    thread: markup('thread'),
    history: [{ role: 'assistant', text: markup('history') }],
    context: { note: markup('context') },
  });
  await agent.call('release', { ...(await agent.claim()).lease, note: markup('note') });
  await agent.call('fail', {
    ...(await agent.claim()).lease,
    error: markup('error'),
    retry: false,
  });
  await desk.json('runs', 'retry', id);
  const reply = `${markup('reply')}\n\n<script>planted=1</script>\n\n![picture](${wire.url})\n\n<meta http-equiv=refresh content="0;${wire.url}">`;
  await agent.call('complete', { ...(await agent.claim()).lease, reply });
  await page.call('schedule.add', {
    name: 'daily',
    cron: '0 0 1 1 *',
    channel: 'default',
    text: markup('schedule'),
  });
  const hook = await page.call('webhook.add', { name: 'repo', kind: 'github', channel: 'default' });
  await deliver(hook, 'issues', {
    ...openedIssue(markup('issue')),
    sender: { login: '<i class=planted>login' },
  });

  let seen = '';
  async function look(name) {
    assert.deepEqual(
      await page.run(
        'return [document.querySelectorAll(".planted, main img, body script").length, "planted" in window]',
      ),
      [0, false],
      name,
    );
    seen += await page.text();
  }
  await tourScreens(page, look);
  await page.chord('k');
  await page.sees('Go to Todos');
  await page.type(id, Key.ENTER);
  await page.click('1 message of history sent with it');
  await page.sees(markup('history'));
  await look('the todo');

  for (const field of ['text', 'thread', 'context', 'note', 'error', 'reply', 'schedule', 'key']) {
    assert.ok(seen.includes(markup(field)), `${field} is shown as text`);
  }
  for (const field of ['client', 'login'])
    assert.ok(seen.includes(`<i class=planted>${field}`), field);
  assert.deepEqual(wire.hits, []);
});

test('only web links open, in the browser, and the page itself can reach nothing', async (t) => {
  const { desk, page } = await workspace(t, 'Todos');
  const wire = await tripwire(t);
  const [ci, agent] = [await desk.sender(), await desk.agent()];
  await ci.submit({ text: 'Links' });
  const reply = `[the docs](${wire.url}docs) [a file](file:///tmp/notes) [a script](javascript:void(0))`;
  await agent.call('complete', { ...(await agent.claim()).lease, reply });

  await page.click('Links');
  await page.sees('[a file](file:///tmp/notes) [a script](javascript:void(0))');
  for (const url of ['file:///tmp/notes', 'smb://localhost/share', 'editor://open']) {
    assert.equal((await page.invoke('open_url', { url })).error.error, 'forbidden');
  }
  await page.click('the docs');
  await until(() => desk.opened.length);
  assert.deepEqual(desk.opened, [`${wire.url}docs`]);

  assert.match((await page.invoke('plugin:clipboard-manager|read_text')).error, /not allowed/);
  const reached = await page.run(
    `const image = Object.assign(new Image(), { src: arguments[0] });
     return Promise.allSettled([fetch(arguments[0], { mode: 'no-cors' }), image.decode()]).then((all) => all.map(({ status }) => status))`,
    wire.url,
  );
  assert.deepEqual(reached, ['rejected', 'rejected']);
  await page.run('window.open(arguments[0]); location.href = arguments[0]', wire.url);
  await page.go('Agents');
  assert.deepEqual(wire.hits, []);
  assert.equal((await request(wire.url)).text, '1', 'the tripwire works');
});
