import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../support/process.mjs';
import { until } from '../support/wait.mjs';

/** A shell script in a folder of its own, which it knows as `$HERE`. */
export function stub(script, name = 'stub') {
  const folder = scratch();
  const path = join(folder, name);
  writeFileSync(path, `#!/bin/sh\nHERE='${folder}'\n${script}\n`, { mode: 0o755 });
  const has = (file) => existsSync(join(folder, file));
  const read = (file) => (has(file) ? readFileSync(join(folder, file), 'utf8') : '');
  const lines = (file) => read(file).split('\n').slice(0, -1);
  return { folder, path, has, read, lines, touch: (file) => writeFileSync(join(folder, file), '') };
}

/** Says that it has started, and answers once the test touches `go`. */
export const gated = () =>
  stub('echo $$ >> $HERE/starts; until [ -e $HERE/go ]; do sleep 0.05; done; echo finished');

/** Ignores SIGTERM, with one child in its group and one orphan in a session of its own. */
export function stubborn(last = 'wait') {
  const command = stub(`trap '' TERM
sleep 300 & echo $! >> $HERE/pids
(setsid sleep 300 & echo $! >> $HERE/pids)
echo $$ >> $HERE/pids
${last}`);
  const pids = () => command.lines('pids').slice(0, 3);
  return {
    ...command,
    started: () => until(() => pids().length === 3, 'the tree to start'),
    gone: () => until(() => pids().length === 3 && !pids().some(isAlive), 'the tree to end'),
  };
}

export function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export const addLauncher = (server, command, ...options) =>
  server.json('launcher', 'add', 'stub', '--queue', 'default', ...options, '--', command.path);

/** Sends as the owner without waiting, and gives the run's id. */
export const submit = async (server, ...args) =>
  (await server.json('send', '--async', ...(args.length ? args : ['hello']))).runId;

export const reaches = (server, id, status) =>
  until(async () => {
    const todo = await server.json('runs', 'get', id);
    return todo.status === status && todo;
  }, `${id} to be ${status}`);

/** `switchboard work` on an endpoint, killed when the test ends. */
export function startWork(t, server, { url, token }, command, ...options) {
  const args = ['work', '--url', url, ...options, '--', command.path];
  const running = server.launch(args, { env: { SWITCHBOARD_TOKEN: token } });
  t.after(() => running.child.kill('SIGKILL'));
  return running;
}
