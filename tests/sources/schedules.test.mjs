import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../support/switchboard.mjs';

const adding = (cron) => [
  'schedule',
  'add',
  'Triage',
  '--cron',
  cron,
  '--channel',
  'ops',
  '/sb help',
];

test('a schedule takes the machine’s zone, keeps it, and runs on demand', async (t) => {
  const server = await serve(t, { env: { TZ: 'Asia/Kolkata' } });
  const added = await server.json(...adding('0 9 1 1 *'));
  assert.equal(added.tz, 'Asia/Kolkata');
  assert.match(added.next_at, /-01-01T03:30:00/);
  assert.match(added.upcoming[2], /^\w+day 1 January \d+ at 09:00 IST$/);
  assert.equal((await server.cli(adding('@daily'))).code, 6);

  await server.restart('SIGKILL', { env: { TZ: 'UTC' } });
  assert.deepEqual(await server.json('schedule', 'list'), [added]);
  assert.equal((await server.json('schedule', 'pause', 'triage')).next_at, null);
  const agent = await server.agent('worker', '--queue', 'ops');
  const { id } = await server.json('schedule', 'run', 'triage');
  const { todo } = await agent.claim();
  assert.deepEqual([todo.id, todo.text, todo.user_id], [id, '/sb help', 'schedule:triage']);
  assert.equal((await server.json('schedule', 'resume', 'triage')).next_at, added.next_at);

  await server.json('schedule', 'remove', 'triage');
  assert.equal((await server.cli(['schedule', 'run', 'triage'])).code, 5);
  assert.equal((await server.cli(adding('0 0 9 * * *'))).code, 2);
  assert.deepEqual(await server.json('schedule', 'list'), []);
});

test('a zone with no name is still the machine’s', async (t) => {
  const server = await serve(t, { env: { TZ: 'XYZ-3' } });
  const added = await server.json(...adding('0 9 * * *'));
  assert.equal(added.tz, 'local time');
  assert.match(added.next_at, /T06:00:00/);
});
