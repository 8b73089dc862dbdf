import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

const launcher = (server, script) =>
  server.json('launcher', 'add', 'l', '--queue', 'q', '--', 'sh', '-c', script);

test("what a command prints beside its answer is the owner's alone", async (t) => {
  const server = await serve(t);
  await launcher(server, 'echo private >&2; echo answer');
  const [sender, reader] = [await server.sender(), await server.agent('reader', '--queue', 'q')];
  const { id } = (await sender.post({ text: 'x', channel: 'q' })).json.run;

  assert.match((await server.json('runs', 'get', id)).attempts[0].output, /private/);
  assert.doesNotMatch((await sender.get(`/runs/${id}`)).text, /private/);
  const { content } = await reader.call('get_todo', { id, field: 'attempts' });
  assert.equal(JSON.parse(content)[0].output, undefined);
});

test('a queue whose only launcher is paused is unserved, and its senders are told at once', async (t) => {
  const server = await serve(t);
  await server.json('queue', 'set', 'q', '--backoff', '0s');
  await launcher(server, 'exit 1');
  const sender = await server.sender();
  assert.equal((await sender.post({ text: 'x', channel: 'q' })).json.run.status, 'failed');
  await until(async () => (await server.json('launcher', 'list'))[0].state === 'paused');

  const { status, json } = await sender.post({ text: 'y', channel: 'q' });
  assert.equal(status, 202);
  assert.match(json.warning, /queue q\. Its launcher l is paused/);
  assert.equal((await server.json('queue', 'list'))[0].health, 'unserved');
});
