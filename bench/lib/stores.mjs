// Servers with stores of a given size, filled through the real routes.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { SHAPES } from './measure.mjs';
import { Switchboard } from './systems.mjs';

/** Calls an operation over the owner's socket: the window's call, without a process to start. */
export async function operate(server, operation, input = {}) {
  const socket = connect(join(server.home, 'switchboard.sock'));
  socket.write(`${JSON.stringify({ protocol: 1, operation, input })}\n`);
  const [line] = await once(createInterface(socket), 'line');
  socket.destroy();
  const answer = JSON.parse(line);
  assert.ok('Ok' in answer, `${operation}: ${line}`);
  return answer.Ok;
}

export const fill = (server, count, plan) =>
  server.load({ ...SHAPES.intake, count, seconds: 600, ...plan });

/** A thousandth as many endpoints and senders as todos, and a tenth as many queues. A fifth are completed. */
export async function stocked(todos) {
  const server = await new Switchboard().start();
  server.queues = Array.from({ length: Math.max(1, todos / 10_000) }, (_, index) => `q${index}`);
  await server.grant(server.queues);
  for (let index = 1; index < todos / 1000; index++) {
    const queues = [server.queues[index % server.queues.length]];
    await operate(server, 'endpoint.vend', { agent: `agent${index}`, terms: { queues } });
    await operate(server, 'sender.add', { subject: `sender${index}` });
  }
  await fill(server, todos / 5, { ...SHAPES.jobs, queues: server.queues });
  await fill(server, todos - todos / 5, { queues: server.queues });
  // Both are brought up to date in quiet moments, and these calls do it now.
  await operate(server, 'activity', { bucket_minutes: 1, buckets: 60 });
  const began = performance.now();
  await operate(server, 'runs.list', { search: 'parser' });
  server.indexingSeconds = (performance.now() - began) / 1000;
  return server;
}
