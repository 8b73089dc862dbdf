import assert from 'node:assert/strict';
import { until } from './wait.mjs';

/** An HTTP error in the one shape that all of them have. */
export function assertRefused(answer, status, error, message = /\w/) {
  assert.deepEqual([answer.status, answer.json?.error], [status, error], answer.text);
  assert.match(answer.json.message, message);
}

/** A tool's error, as `agent.attempt` gives it. */
export function assertToolError(result, error, message = /\w/) {
  assert.equal(result.error, error, JSON.stringify(result));
  assert.match(result.message, message);
}

/** Compares only the fields that `expected` names. */
export function assertHas(actual, expected) {
  const named = Object.keys(expected).map((name) => [name, actual[name]]);
  assert.deepEqual(Object.fromEntries(named), expected);
}

export async function statusOf(server, id) {
  return (await server.json('runs', 'get', id)).status;
}

/** Resolves once this many of the agent's calls are waiting for work. */
export function untilListening(server, agent, calls = 1) {
  return until(async () => {
    const endpoints = await server.json('endpoint', 'list');
    return endpoints.find(({ slug }) => slug === agent.slug).listening === calls;
  }, `${calls} waiting calls`);
}

/** The newest todo, once there are this many. */
export function untilTodos(server, count = 1) {
  return until(async () => {
    const todos = await server.json('runs', 'list');
    return todos.length >= count && todos[0];
  }, `${count} todos`);
}
