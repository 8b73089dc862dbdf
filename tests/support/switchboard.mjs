import assert from 'node:assert/strict';
import { join } from 'node:path';
import { agentAt, senderAt } from './callers.mjs';
import { CLI, launch, scratch } from './process.mjs';
import { until } from './wait.mjs';

/** A data folder, and the real CLI as its owner would use it, whichever program is the server. */
export class Installation {
  /** Nothing is inherited: no keyring, no proxy, no token, and no agent CLI of this machine. */
  constructor(env = {}) {
    this.userHome = scratch();
    this.env = {
      PATH: '/usr/bin:/bin',
      HOME: this.userHome,
      SWITCHBOARD_HOME: join(this.userHome, 'data'),
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(this.userHome, 'no-bus')}`,
      ...env,
    };
    this.home = this.env.SWITCHBOARD_HOME;
    this.database = join(this.home, 'switchboard.db');
  }

  launch(args, { env, ...options } = {}) {
    return launch(CLI, args, { env: { ...this.env, ...env }, cwd: this.userHome, ...options });
  }

  /** Runs a command to its end, whatever its exit code. */
  cli(args, options) {
    return this.launch(args, options).ended;
  }

  /** Runs a command that must succeed, and gives its JSON. */
  async json(...args) {
    const { code, stdout, stderr } = await this.cli(['--json', ...args]);
    assert.equal(code, 0, stdout + stderr);
    return JSON.parse(stdout);
  }

  async sender(subject = 'ci', ...options) {
    const added = await this.json('sender', 'add', subject, ...options);
    return { ...added, ...senderAt(this.url, added.token) };
  }

  async agent(name = 'worker', ...options) {
    const terms = options.length ? options : ['--queue', 'default'];
    return agentAt(await this.json('endpoint', 'vend', name, ...terms));
  }
}

/** An installation served by `switchboard serve`. */
export class Server extends Installation {
  /** Keeps its port across restarts. `wrapper` is a command to run it under, such as strace. */
  async start({ args = [], env, wrapper = [] } = {}) {
    const [program, ...rest] = [
      ...wrapper,
      CLI,
      'serve',
      '--port',
      String(this.port ?? 0),
      ...args,
    ];
    const running = launch(program, rest, { env: { ...this.env, ...env }, cwd: this.userHome });
    this.running = running;
    const status = await until(async () => {
      assert.ok(!running.done, `the server ended: ${running.stderr}`);
      const { code, stdout } = await this.cli(['status', '--json']);
      return code === 0 && JSON.parse(stdout);
    }, 'the server to start');
    this.url = status.url;
    this.port = Number(new URL(status.url).port);
    return this;
  }

  get log() {
    return this.running.stderr;
  }

  stop(signal = 'SIGTERM') {
    this.running?.child.kill(signal);
    return this.running?.ended;
  }

  async restart(signal = 'SIGKILL', options = {}) {
    await this.stop(signal);
    return this.start(options);
  }
}

/** A fresh server on a free port, killed when the test ends. */
export function serve(t, { env, ...options } = {}) {
  const server = new Server(env);
  t.after(() => server.stop('SIGKILL'));
  return server.start(options);
}

/** A fresh server with the sender `ci`, and the agent `worker` on the queue `default`. */
export async function staffed(t, options) {
  const server = await serve(t, options);
  return { server, sender: await server.sender(), agent: await server.agent() };
}
