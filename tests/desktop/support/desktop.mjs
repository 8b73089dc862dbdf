// The real desktop app on a desktop of its own: a display, a window manager, a bus and a panel.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Builder } from 'selenium-webdriver';
import { agentAt, request, senderAt } from '../../support/callers.mjs';
import { startBus } from '../../support/keyring.mjs';
import { freePort } from '../../support/port.mjs';
import { BINARIES, launch, scratch } from '../../support/process.mjs';
import { Installation } from '../../support/switchboard.mjs';
import { until, within } from '../../support/wait.mjs';
import { Page } from './page.mjs';
import { Panel } from './panel.mjs';
import { retry } from './retry.mjs';

export const DESKTOP = join(BINARIES, 'switchboard-desktop');

export class Desktop extends Installation {
  #started = [];
  #stopBus;

  constructor(env) {
    const runtime = scratch();
    const programs = join(runtime, 'bin');
    super({
      PATH: `${programs}:/usr/bin:/bin`,
      LANG: 'C.UTF-8',
      NO_AT_BRIDGE: '1',
      SWITCHBOARD_PORT: '0',
      XDG_RUNTIME_DIR: runtime,
      ...env,
    });
    this.programs = programs;
    mkdirSync(programs);
    this.install('xdg-open', 'echo "$1" >> "$HOME/opened"');
  }

  /** Puts a shell script on the app's PATH. */
  install(name, script) {
    writeFileSync(join(this.programs, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }

  /** The addresses that the app has handed to the browser. */
  get opened() {
    const record = join(this.userHome, 'opened');
    return existsSync(record) ? readFileSync(record, 'utf8').trim().split('\n') : [];
  }

  /** Starts a program on this desktop, in a process group that `close` ends. */
  spawn(program, args = [], { env, ...options } = {}) {
    const settings = { env: { ...this.env, ...env }, cwd: this.userHome, detached: true };
    this.#started.push(launch(program, args, { ...settings, ...options }));
    return this.#started.at(-1);
  }

  /** Runs a program to its end, and gives what it printed. */
  async output(program, args, options) {
    const { code, stdout, stderr } = await this.spawn(program, args, options).ended;
    assert.equal(code, 0, `${program}: ${stdout}${stderr}`);
    return stdout;
  }

  async boot({ trayHost = true, screen = '1440x900' } = {}) {
    const display = this.spawn('Xvfb', [
      '-displayfd',
      '1',
      '-noreset',
      '-screen',
      '0',
      `${screen}x24`,
    ]);
    this.env.DISPLAY = `:${await until(() => display.stdout.match(/^(\d+)\n/)?.[1], 'the display')}`;

    const bus = await startBus({ after: (stop) => (this.#stopBus = stop) });
    Object.assign(this.env, bus.env);
    this.panel = await Panel.start(this.env.DBUS_SESSION_BUS_ADDRESS, { trayHost });

    this.spawn('openbox');
    await retry('the window manager', () => this.output('xdotool', ['get_num_desktops']));
    return this;
  }

  /** Starts the app as a user would, with nothing driving its window. */
  async start(...args) {
    this.app = this.spawn(DESKTOP, args);
    await this.serving();
    return this.app;
  }

  async serving() {
    this.url = (await retry('the server', () => this.json('status'))).url;
  }

  /** Starts the app under WebDriver. WebKit's driver now and then never finishes attaching. */
  async drive() {
    try {
      this.page = await within(this.#attach(), 'the driver to attach');
    } catch (error) {
      console.warn(`Starting again: ${error.message}. ${this.app.stderr}`);
      await this.stopApp();
      this.page = await within(this.#attach(), 'the driver to attach');
    }
    await this.serving();
    return this.page;
  }

  async #attach() {
    const port = await freePort();
    const env = { TAURI_WEBVIEW_AUTOMATION: 'true' };
    this.app = this.spawn('WebKitWebDriver', [`--port=${port}`], { env });
    const address = `http://127.0.0.1:${port}`;
    await retry('the driver', () => request(`${address}/status`));
    const capabilities = {
      browserName: 'wry',
      'webkitgtk:browserOptions': { binary: DESKTOP, args: [] },
    };
    const builder = new Builder().disableEnvironmentOverrides().usingServer(address);
    const page = new Page(await builder.withCapabilities(capabilities).build());
    await retry('the page', () => page.run('return "__TAURI_INTERNALS__" in window'));
    return page;
  }

  /** The ids of the windows on screen with exactly this title. */
  async windows(title = 'Switchboard') {
    const pattern = `^${title.replaceAll('?', '[?]')}$`;
    const { stdout } = await this.spawn('xdotool', ['search', '--onlyvisible', '--name', pattern])
      .ended;
    return stdout.split('\n').filter(Boolean);
  }

  window(title = 'Switchboard') {
    return until(async () => (await this.windows(title))[0], `the window “${title}”`);
  }

  /** Presses keys in a native window, once it is there. */
  async press(title, ...keys) {
    await this.output('xdotool', [
      'windowactivate',
      '--sync',
      await this.window(title),
      'key',
      ...keys,
    ]);
  }

  async closeWindow() {
    await this.press('Switchboard', 'alt+F4');
    await until(async () => !(await this.windows()).length, 'the window to go');
  }

  async resize(width, height) {
    await this.output('xdotool', ['windowsize', await this.window(), width, height]);
    await until(async () => (await this.page.run('return innerWidth')) === width, 'the new size');
  }

  clipboard() {
    return this.output('xclip', ['-out', '-selection', 'clipboard']);
  }

  // The CLI would need approval for these two, so they go through the window.
  async sender(subject = 'ci', terms = {}) {
    const added = await this.page.call('sender.add', { subject, ...terms });
    return { ...added, ...senderAt(this.url, added.token) };
  }

  async agent(agent = 'worker', terms = { queues: ['default'] }) {
    return agentAt(await this.page.call('endpoint.vend', { agent, terms }));
  }

  async stopApp() {
    await end(this.app, 'SIGKILL');
    // Under WebDriver that ended the driver, and the app may take a moment longer.
    await until(async () => (await this.cli(['status'])).code !== 0, 'the app to end');
  }

  async close() {
    this.panel?.close();
    if (this.app) await this.stopApp();
    for (const running of this.#started.toReversed()) await end(running, 'SIGTERM');
    await this.#stopBus?.();
  }
}

async function end(running, signal) {
  if (running.done) return;
  try {
    process.kill(-running.child.pid, signal);
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
  // What it started in other groups may hold its output open.
  running.child.stdout.destroy();
  running.child.stderr.destroy();
  await running.ended;
}

/** A desktop with nothing running on it yet, which lasts as long as the test. */
export function desktop(t, { env, ...options } = {}) {
  const made = new Desktop(env);
  t.after(() => made.close());
  return made.boot(options);
}

/** The app's window, past its first run, on the given screen. */
export async function workspace(t, screen = 'Overview', options = {}) {
  const desk = await desktop(t, options);
  const page = await desk.drive();
  await page.click('Skip set-up');
  await page.go(screen);
  return { desk, page };
}
