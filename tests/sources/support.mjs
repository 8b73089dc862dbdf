import assert from 'node:assert/strict';
import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { request } from '../support/callers.mjs';
import { launch, scratch } from '../support/process.mjs';

export const ENV = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' };

/** Runs a program that must succeed, and gives what it printed. */
export async function run(program, ...args) {
  const { code, stdout, stderr } = await launch(program, args, { env: ENV }).ended;
  assert.equal(code, 0, `${program} ${args.join(' ')}: ${stderr}`);
  return stdout;
}

export function file(content) {
  const path = join(scratch(), 'file');
  writeFileSync(path, content);
  return path;
}

/** A request on a connection of its own. Unlike `fetch`, it takes a `Host` and a `ca`. */
export async function send(url, { body, ...options } = {}) {
  const client = url.startsWith('https') ? https : http;
  const method = body === undefined ? 'GET' : 'POST';
  const [response] = await once(
    client.request(url, { method, agent: false, ...options }).end(body),
    'response',
  );
  return { status: response.statusCode, text: await text(response) };
}

export const addWebhook = (server, name, ...options) =>
  server.json('webhook', 'add', name, '--kind', 'github', '--channel', 'triage', ...options);

export const signed = (secret, body, event = 'issues') => ({
  'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  'x-github-event': event,
  'x-github-delivery': randomUUID(),
});

export const deliver = ({ url, secret }, body, event) =>
  request(url, { body, headers: signed(secret, body, event) });

/** Takes a loopback port, or a free one, until `free` or the end of the test. */
export async function occupy(t, port = 0) {
  const holder = createServer().listen(port, '127.0.0.1');
  t.after(() => holder.close());
  await once(holder, 'listening');
  return { port: holder.address().port, free: () => once(holder.close(), 'close') };
}

/** A network of its own, which needs no root, touches no other, and ends with the test. */
export class Host {
  /** Given a `neighbour`, the two can be joined by a cable. */
  static async create(t, neighbour) {
    const unshare = neighbour
      ? [...neighbour.wrapper, 'unshare', '--net']
      : ['unshare', '--user', '--map-root-user', '--net'];
    const [program, ...args] = [...unshare, 'sh', '-c', 'echo ready; exec cat'];
    const keeper = launch(program, args, { env: ENV, input: null });
    t.after(() => keeper.child.kill('SIGKILL'));
    await Promise.race([once(keeper.child.stdout, 'data'), keeper.ended]);
    assert.ok(!keeper.done, `these tests need user namespaces: ${keeper.stderr}`);
    const host = new Host(String(keeper.child.pid));
    await host.ip('link set lo up');
    return host;
  }

  constructor(pid) {
    this.pid = pid;
    /** Put in front of a command to run it on this host. */
    this.wrapper = ['nsenter', '--target', pid, '--user', '--net', '--preserve-credentials'];
  }

  run(...command) {
    return run(...this.wrapper, ...command);
  }

  async ip(...lines) {
    for (const line of lines) await this.run('ip', ...line.split(' '));
  }

  /** Every `address:port` that is listened on. */
  async listening() {
    const lines = (await this.run('ss', '-HltnuO')).trim().split('\n');
    return lines.map((line) => line.split(/\s+/)[4]).sort();
  }
}
