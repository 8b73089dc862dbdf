import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../support/process.mjs';
import { browse } from '../support/provider.mjs';
import { until } from '../support/wait.mjs';

export function fileWith(contents) {
  const path = join(scratch(), 'file');
  writeFileSync(path, contents);
  return path;
}

/** The options that link `provider`, on any free port unless one is given. */
export function linkTo({ issuer, clientId, secret }, port = 0) {
  const secretFile = secret ? ['--secret-file', fileWith(`${secret}\n`)] : [];
  return ['--issuer', issuer, '--client-id', clientId, '--redirect-port', port, ...secretFile];
}

/** Starts `login`. `url` is the address that it prints, and is absent if it ends first. */
export async function beginLogin(server, options = []) {
  const running = server.launch(['login', '--json', '--no-browser', ...options]);
  const printed = () => running.stderr.match(/^(http\S+)\n/m)?.[1];
  await until(() => printed() || running.done, 'login to print its address');
  const outcome = running.ended.then((ended) => ({
    ...ended,
    ...JSON.parse(ended.stdout || '{}'),
  }));
  return { url: printed(), child: running.child, outcome };
}

/** The whole trip. Gives the exit `code`, the fields of the JSON, and the browser's last `page`. */
export async function login(server, options, ...browser) {
  const { url, outcome } = await beginLogin(server, options);
  const page = url && (await browse(url, ...browser));
  return { ...(await outcome), page };
}

export async function signIn(...trip) {
  const outcome = await login(...trip);
  assert.equal(outcome.code, 0, outcome.stdout);
  return outcome;
}

export function assertRefused(outcome, code, message) {
  assert.equal(outcome.code, code, outcome.stdout);
  assert.match(outcome.message, message);
}

export const signedIn = async (server) => (await server.json('status')).signed_in;

/** The files of the data folder that hold `text`. */
export function filesHolding(server, text) {
  return readdirSync(server.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => readFileSync(path).includes(text));
}
