// The desktop app with 100,000 todos: how fast the window answers, how it bears a flood, and what
// the tray costs. `scripts/bench desktop` runs it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Desktop } from '../tests/desktop/support/desktop.mjs';
import { median } from './lib/measure.mjs';

const TODOS = 100_000;
const QUEUES = ['review', 'docs', 'tests', 'triage'];
const WORDS =
  'review merge deploy parser cache index socket timeout retry schema token queue'.split(' ');
const FLOOD_PER_SECOND = 1000;
const FLOOD_SECONDS = 15;
const IDLE_SECONDS = 30;
const REPEATS = 9;
/** Heads the unfiltered list, and matches no filter or search. */
const NEWEST = 'Latest';

const desk = new Desktop();
const connections = new Agent({ keepAlive: true, maxSockets: 64 });
const results = [];
const record = (measure, value, limit) =>
  results.push({ measure, value: Number(value.toFixed(2)), limit, met: value < limit });

/** Plain `http`, since `fetch` would take the cores that are being measured. */
function submit({ token }, n) {
  const words = Array.from({ length: 30 }, (_, at) => WORDS[(n * (at + 1) + at) % WORDS.length]);
  const body = {
    text: `Ticket t${n}x: ${words.join(' ')}`,
    channel: QUEUES[n % QUEUES.length],
    async: true,
  };
  const options = {
    method: 'POST',
    agent: connections,
    headers: { authorization: `Bearer ${token}` },
  };
  return new Promise((resolve, reject) => {
    request(`${desk.url}/ingress`, options, (response) => {
      response
        .resume()
        .on(
          'end',
          response.statusCode === 202 ? resolve : () => reject(new Error(response.statusMessage)),
        );
    })
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}

async function fill(sender) {
  let next = 0;
  const lane = async () => {
    while (next < TODOS - 1) await submit(sender, next++);
  };
  await Promise.all(Array.from({ length: 64 }, lane));
  await sender.submit({ text: NEWEST, channel: 'triage' });
}

async function flood(sender) {
  const start = performance.now();
  const sent = [];
  while (sent.length < FLOOD_PER_SECOND * FLOOD_SECONDS) {
    const due = ((performance.now() - start) * FLOOD_PER_SECOND) / 1000;
    while (sent.length < due) sent.push(submit(sender, TODOS + sent.length));
    await sleep(5);
  }
  await Promise.all(sent);
  return (1000 * sent.length) / (performance.now() - start);
}

/** Milliseconds from an input to the end of the frame that shows its outcome. Both run in the page. */
function timeToShow(act, shown) {
  return desk.page.run(`
    const go = (name) => [...document.querySelectorAll('nav button')].find((b) => b.textContent.includes(name)).click();
    const set = (label, value) => {
      const field = document.querySelector('[aria-label=' + label + ']');
      field.value = value;
      for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
    };
    const first = () => document.querySelector('[data-todo]')?.textContent ?? '';
    const rows = () => document.querySelectorAll('[data-todo]').length;
    return new Promise((done) => {
      const start = performance.now();
      const watch = new MutationObserver(() => {
        if (!(${shown})) return;
        watch.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
      });
      watch.observe(document.body, { childList: true, subtree: true, characterData: true });
      ${act};
    })`);
}

const openQueues = () =>
  timeToShow("go('Queues')", "document.querySelector('[aria-label=triage]')");
const openTodos = () => timeToShow("go('Todos')", 'rows() === 50');

async function measureLists() {
  const newest = `first().includes('${NEWEST}')`;
  const views = {
    'filter by queue': ["set('Queue', 'docs')", "first().includes('docs')", "set('Queue', '')"],
    'filter by status': ["set('Status', 'failed')", 'rows() === 0', "set('Status', '')"],
    'search for a rare word': ["set('Search', 't777x')", 'rows() === 1', "set('Search', '')"],
    'search for common words': [
      "set('Search', 'review parser')",
      `!${newest} && rows() === 50`,
      "set('Search', '')",
    ],
  };
  const repeat = async (name, once) => {
    const times = [];
    while (times.length < REPEATS) times.push(await once());
    record(`${name}, median ms`, median(times), 100);
  };
  await repeat('open the list', () => openQueues().then(openTodos));
  for (const [name, [act, shown, undo]] of Object.entries(views)) {
    await repeat(name, async () => {
      const time = await timeToShow(act, shown);
      await timeToShow(undo, newest);
      return time;
    });
  }
}

async function measureFlood(sender) {
  let rate;
  const flooding = flood(sender).then((reached) => (rate = reached));
  const times = [];
  while (!rate) {
    times.push(await timeToShow("go('Overview')", "document.querySelector('.jack')"));
    await sleep(500);
    times.push(await openTodos());
    await sleep(500);
  }
  await flooding;
  record(`change screen during ${Math.round(rate)} submissions/s, median ms`, median(times), 200);
  record('the same, worst ms', Math.max(...times), 500);
}

async function measureIdle(state) {
  const { pid } = desk.app.child;
  const children = (await desk.spawn('ps', ['--ppid', pid, '-o', 'pid=']).ended).stdout;
  const pids = [pid, ...(children.match(/\d+/g) ?? [])];
  const total = (file, read) =>
    pids.reduce((sum, id) => sum + read(readFileSync(`/proc/${id}/${file}`, 'utf8')), 0);
  // User and system time, in hundredths of a second.
  const ticks = () =>
    total('stat', (stat) =>
      stat
        .split(') ')[1]
        .split(' ')
        .slice(11, 13)
        .reduce((sum, time) => sum + Number(time), 0),
    );

  const before = ticks();
  await sleep(IDLE_SECONDS * 1000);
  record(`${state}, % of a core`, (ticks() - before) / IDLE_SECONDS, 0.2);
  record(
    `${state}, anonymous MiB`,
    total('smaps_rollup', (maps) => maps.match(/^Anonymous:\s+(\d+)/m)[1] / 1024),
    40,
  );
}

async function measureTray() {
  await desk.stopApp();
  await desk.start('--hidden');
  await sleep(5000);
  await measureIdle('in the tray');
  await desk.panel.click('Open');
  await desk.window();
  await sleep(5000);
  await desk.closeWindow();
  await sleep(5000);
  await measureIdle('in the tray after closing the window');
}

try {
  await desk.boot();
  await (await desk.drive()).click('Skip set-up');
  const sender = await desk.sender('bench', { rate: 0 });
  await desk.agent('bench', { queues: QUEUES });
  await fill(sender);
  assert.equal((await desk.json('status')).pending, TODOS);
  // The search index catches up behind a burst.
  await desk.page.call('runs.list', { search: NEWEST });

  await measureLists();
  await measureFlood(sender);
  await measureTray();
  console.table(results);
  process.exitCode = results.every(({ met }) => met) ? 0 : 1;
} finally {
  connections.destroy();
  await desk.close();
}
