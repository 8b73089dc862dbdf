import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');
export const BINARIES =
  process.env.SWITCHBOARD_TEST_BINARIES ??
  resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug');
export const CLI = join(BINARIES, 'switchboard');

const folders = [];
process.on('exit', () => folders.forEach((path) => rmSync(path, { recursive: true, force: true })));

/** A new folder that lasts until the test file ends. */
export function scratch() {
  folders.push(mkdtempSync(join(tmpdir(), 'switchboard-')));
  return folders.at(-1);
}

/**
 * Starts a program with exactly the environment given. `stdout` and `stderr` grow as it prints,
 * and `ended` resolves to them with its `code` and `signal`. `input: null` leaves its stdin open.
 */
export function launch(program, args, { input = '', ...options } = {}) {
  const child = spawn(program, args, options);
  const running = { child, stdout: '', stderr: '', done: false };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => (running[stream] += text));
  }
  // A program may exit without reading its input.
  child.stdin.on('error', () => {});
  if (input !== null) child.stdin.end(input);
  running.ended = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code, signal) => {
      running.done = true;
      resolve({ code, signal, stdout: running.stdout, stderr: running.stderr });
    });
  });
  return running;
}
