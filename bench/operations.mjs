// Every command, verb and window operation, on a small and a large store, with short and long texts.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { senderAt } from '../tests/support/callers.mjs';
import { scratch } from '../tests/support/process.mjs';
import { printTable, timed } from './lib/measure.mjs';
import { fill, operate, stocked } from './lib/stores.mjs';

const BACKLOG = 100_000;
const words = (bytes) =>
  'the quick brown fox jumps over lazy dogs '.repeat(bytes / 40).slice(0, bytes);

/** What depends on the size of a text: each entry is the timed call, and what prepares it. */
function withText(server, text) {
  const { script, worker } = server;
  const submit = () => script.submit({ text, channel: 'q0', priority: 100 });
  const lease = async () => {
    const id = await submit();
    return { id, lease_token: (await worker.call('claim', { id })).lease_token };
  };
  const done = async () => (await worker.call('complete', { ...(await lease()), reply: text })).id;
  return {
    'POST /ingress': [submit],
    'GET /runs/ID': [(id) => script.get(`/runs/${id}`), done],
    claim_next: [() => worker.claim({ queue: 'q0' }), submit],
    claim: [(id) => worker.call('claim', { id }), submit],
    heartbeat: [(held) => worker.call('heartbeat', held), lease],
    complete: [(held) => worker.call('complete', { ...held, reply: text }), lease],
    fail: [(held) => worker.call('fail', { ...held, error: 'no', retry: false }), lease],
    release: [(held) => worker.call('release', held), lease],
    get_todo: [(id) => worker.call('get_todo', { id }), done],
    'get_todo, a page of a field': [(id) => worker.call('get_todo', { id, field: 'text' }), done],
    list_todos: [() => worker.call('list_todos'), submit],
    'send --async': [
      async () =>
        assert.equal(
          (await server.cli(['send', '--async', '--channel', 'q0'], { input: text })).code,
          0,
        ),
    ],
    'runs get': [(id) => server.json('runs', 'get', id), done],
    'runs wait': [(id) => server.json('runs', 'wait', id), done],
    'runs stop': [(id) => server.json('runs', 'stop', id), submit],
    'runs retry': [
      (id) => server.json('runs', 'retry', id),
      async () => (await script.stop(await submit())).json.id,
    ],
  };
}

function withoutText(server) {
  let count = 0;
  const command = (line) => () => server.json(...line.replace('NEW', `new${count++}`).split(' '));
  const vend = command('endpoint vend NEW --queue q0');
  const lines = [
    ...[
      'status',
      'runs list',
      'runs list --search fox',
      'queue list',
      'queue set q0 --attempts 3',
      'queue pause q0',
      'queue resume q0',
    ],
    ...[
      'agent add NEW',
      'agent list',
      'endpoint vend NEW --queue q0',
      'endpoint list',
      'sender add NEW',
      'sender list',
      'audit',
    ],
    ...['audit --no-todos', 'settings', 'launcher list', 'schedule list', 'webhook list'],
  ];
  const inWindow = {
    activity: { bucket_minutes: 1, buckets: 60 },
    'attention.list': {},
    'runs.list': { status: 'pending' },
    'refusal.list': {},
  };
  return {
    ...Object.fromEntries(lines.map((line) => [line.replace(' NEW', ''), [command(line)]])),
    'endpoint replace': [({ slug }) => server.json('endpoint', 'replace', slug), vend],
    'endpoint revoke': [({ slug }) => server.json('endpoint', 'revoke', slug), vend],
    'sender revoke': [
      ({ subject }) => server.json('sender', 'revoke', subject),
      command('sender add NEW'),
    ],
    ...Object.fromEntries(
      Object.entries(inWindow).map(([name, input]) => [
        `window: ${name}`,
        [() => operate(server, name, input)],
      ]),
    ),
  };
}

async function compare(title, header, suites) {
  const rows = [];
  for (const name of Object.keys(suites[0])) {
    const row = [`\`${name}\``];
    for (const [work, prepare] of suites.map((suite) => suite[name]))
      row.push(await timed(work, { prepare, runs: 7 }));
    rows.push(row);
  }
  printTable(title, ['ms', ...header], rows);
}

/** How long `work` takes, and the longest that another caller waits meanwhile. */
async function disturbance(server, name, work) {
  let [busy, longest] = [true, 0];
  const bystander = (async () => {
    while (busy)
      longest = Math.max(
        longest,
        await timed(() => server.script.submit({ text: 'bystander', channel: 'aside' }), {
          runs: 1,
        }),
      );
  })();
  const took = await timed(work, { runs: 1 });
  busy = false;
  await bystander;
  return [name, took, longest];
}

async function heavy(server) {
  const rows = [];
  const measure = async (name, work) => rows.push(await disturbance(server, name, work));
  const inParallel = (count, work) =>
    Promise.all(
      Array.from({ length: 64 }, async () => {
        while (count-- > 0) await work();
      }),
    );

  await server.json('queue', 'set', 'stuck', '--max-pending', '0', '--backoff', '1h');
  const agent = await server.agent('stuck', '--queue', 'stuck', '--rate', '0');
  const claimBehind = (name) =>
    measure(name, async () => assert.equal((await agent.claim()).todo.text, 'free'));
  const free = () => server.script.submit({ text: 'free', channel: 'stuck' });
  await fill(server, BACKLOG, { queues: ['stuck'] });
  await inParallel(BACKLOG, async () =>
    agent.call('fail', { ...(await agent.claim()).lease, error: 'later' }),
  );
  await free();
  await claimBehind('a claim behind 100,000 todos that are backing off');
  await inParallel(BACKLOG, () =>
    server.script.submit({ text: 'in line', channel: 'stuck', thread: 'long' }),
  );
  await agent.claim();
  await free();
  await claimBehind('a claim behind 100,000 more that are blocked');

  const { token } = await server.sender('flood', '--rate', '0');
  await fill(server, BACKLOG, { queues: ['flooded'], http: { ...server.http, sender: token } });
  await measure('revoking a sender with 100,000 pending', () =>
    server.json('sender', 'revoke', 'flood'),
  );
  assert.equal((await senderAt(server.url, token).post({ text: 'x' })).status, 401);
  await measure('approving those', () => server.json('runs', 'approve', '--queue', 'flooded'));
  await measure('stopping those', () => server.json('runs', 'stop', '--queue', 'flooded'));
  await measure('a search that must index 300,000 first', () =>
    server.json('runs', 'list', '--search', 'fox'),
  );
  await measure('`backup`', () => server.json('backup', join(scratch(), 'backup.db')));
  await measure('`doctor`', () => server.cli(['doctor']));
  await measure('pruning 300,000', () => server.json('runs', 'prune', '--older-than', '0s'));
  printTable(
    'Heavy work on the large store',
    ['', 'took, ms', "another caller's longest wait, ms"],
    rows,
  );
}

const servers = [await stocked(1000), await stocked(1_000_000)];
const sizes = ['1,000 todos', '1,000,000 todos'];
await compare('Commands and window operations', sizes, servers.map(withoutText));
await compare(
  'Routes, verbs and commands that carry a text',
  sizes.flatMap((size) => [`${size}, 200 B`, `${size}, 1 MB`]),
  servers.flatMap((server) => [200, 1_000_000].map((bytes) => withText(server, words(bytes)))),
);
await heavy(servers[1]);
await Promise.all(servers.map((server) => server.stop()));
