// Each system under test, started on loopback with a fresh store.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, openSync, readdirSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../../tests/support/port.mjs';
import { CLI, ROOT, scratch } from '../../tests/support/process.mjs';
import { Installation } from '../../tests/support/switchboard.mjs';
import { SHAPES, load, run } from './measure.mjs';

const HEALTH = 'GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n';

function answers(port, greeting) {
  const socket = connect(port, '127.0.0.1', () => socket.write(greeting));
  return once(socket, 'data')
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}

/** Starts a server that logs to a file, and times it to its first answer. */
async function daemon([program, ...args], { port, greeting, env }) {
  const log = openSync(join(scratch(), 'log'), 'w');
  const began = performance.now();
  const child = spawn(program, args, { env, stdio: ['ignore', log, log] });
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  while (!(await answers(port, greeting))) {
    assert.equal(child.exitCode, null, `${program} ended`);
    await sleep(1);
  }
  const stop = (signal = 'SIGKILL') => (process.off('exit', kill), child.kill(signal), exited);
  return { pid: child.pid, startMs: performance.now() - began, address: `127.0.0.1:${port}`, stop };
}

/** `switchboard serve` as shipped. Only the rate and depth limits are lifted. */
export class Switchboard extends Installation {
  async start() {
    this.port ??= await freePort();
    this.url = `http://127.0.0.1:${this.port}`;
    const options = { port: this.port, greeting: HEALTH, env: this.env };
    return Object.assign(this, await daemon([CLI, 'serve', '--port', this.port], options));
  }

  async grant(queues = ['default']) {
    for (const queue of queues) await this.json('queue', 'set', queue, '--max-pending', '0');
    this.script = await this.sender('bench', '--rate', '0');
    this.worker = await this.agent(
      'bench',
      '--rate',
      '0',
      ...queues.flatMap((queue) => ['--queue', queue]),
    );
    this.http = {
      sender: this.script.token,
      agent: this.worker.token,
      mcp: `/mcp/${this.worker.slug}`,
    };
  }

  load(plan) {
    return load({ address: this.address, http: this.http, ...plan });
  }
}

async function switchboard(env) {
  const server = await new Switchboard(env).start();
  async function measure(shape) {
    await server.grant();
    const result = await server.load(SHAPES[shape]);
    const [queue] = await server.json('queue', 'list');
    assert.equal(shape === 'intake' ? queue.pending : queue.completed, result.count);
    return result;
  }
  return { ...server, measure };
}

const node = (script) => async (env) => {
  const port = await freePort();
  const server = await daemon([process.execPath, join(ROOT, 'bench/peers', script)], {
    port,
    greeting: HEALTH,
    env: { ...env, PORT: port, DATABASE: join(scratch(), 'peer.db'), NODE_ENV: 'production' },
  });
  const http = { sender: 'sender', agent: 'agent', mcp: '/mcp' };
  return {
    ...server,
    measure: (shape) => load({ address: server.address, http, ...SHAPES[shape] }),
  };
};

async function redis(env) {
  const port = await freePort();
  const settings = {
    port,
    bind: '127.0.0.1',
    dir: scratch(),
    save: '',
    appendonly: 'yes',
    appendfsync: 'always',
  };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
  const server = await daemon(['redis-server', ...args], { port, greeting: 'PING\r\n', env });
  await run('redis-cli', ['-p', port, 'XGROUP', 'CREATE', 'todos', 'agents', '$', 'MKSTREAM']);
  return { ...server, measure: (shape) => load({ address: server.address, ...SHAPES[shape] }) };
}

const INSERT = "INSERT INTO todos (queue, text) VALUES ('default', repeat('x', 200));\n";
const PGBENCH = {
  intake: { clients: 64, script: INSERT },
  jobs: {
    clients: 16,
    script: `${INSERT}WITH claimed AS (UPDATE todos SET status = 'claimed' WHERE id = (SELECT id FROM todos
        WHERE status = 'pending' ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id)
      SELECT coalesce(max(id), 0) AS id FROM claimed \\gset
      UPDATE todos SET status = 'completed', reply = 'done' WHERE id = :id;\n`,
  },
};

async function postgres(env) {
  const [port, folder] = [await freePort(), scratch()];
  const bin = join('/usr/lib/postgresql', readdirSync('/usr/lib/postgresql').at(-1), 'bin');
  chmodSync(folder, 0o777);
  // PostgreSQL refuses to run as root.
  const unprivileged = process.getuid() === 0 ? ['runuser', '-u', 'nobody', '--'] : [];
  const pg = (program, args, env = {}) => {
    const variables = Object.entries(env).map((pair) => pair.join('='));
    const [first, ...rest] = [...unprivileged, 'env', ...variables, join(bin, program), ...args];
    return run(first, rest, { cwd: folder });
  };
  const control = (...args) => pg('pg_ctl', ['-D', 'data', '-l', 'log', '-w', ...args], env);
  const login = ['-h', '127.0.0.1', '-p', port, '-U', 'bench'];
  await pg('initdb', ['-D', 'data', '-U', 'bench', '-A', 'trust', '--no-sync']);
  await control('-o', `-h 127.0.0.1 -p ${port} -k ${folder}`, 'start');
  const schema = `CREATE TABLE todos (id bigserial PRIMARY KEY, queue text, status text DEFAULT 'pending',
    text text, reply text); CREATE INDEX ON todos (id) WHERE status = 'pending'`;
  await pg('psql', [...login, '-c', schema, 'postgres']);
  async function measure(shape) {
    if (!PGBENCH[shape]) return {};
    writeFileSync(join(folder, 'script'), PGBENCH[shape].script, { mode: 0o644 });
    const plan = ['-n', '-M', 'prepared', '-c', PGBENCH[shape].clients, '-T', 3, '-f', 'script'];
    const report = await pg('pgbench', [...login, ...plan, 'postgres']);
    assert.match(report, /failed transactions: 0 /);
    return { rate: Number(report.match(/tps = ([\d.]+)/)[1]) };
  }
  return { measure, stop: () => control('-m', 'immediate', 'stop') };
}

export const SYSTEMS = {
  Switchboard: switchboard,
  'SDK baseline': node('sdk.mjs'),
  'Tuned SDK baseline': node('tuned.mjs'),
  PostgreSQL: postgres,
  Redis: redis,
};
