import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, scratch } from './process.mjs';
import { until } from './wait.mjs';

/** Starts a program that is killed when the test ends. */
function daemon(t, program, args, options) {
  const running = launch(program, args, options);
  t.after(() => running.child.kill('SIGKILL'));
  return running;
}

/** A session bus that starts nothing by itself. Give its `env` to whatever should use it. */
export async function startBus(t) {
  const folder = scratch();
  const config = join(folder, 'bus.conf');
  writeFileSync(
    config,
    `<busconfig>
      <type>session</type>
      <listen>unix:path=${folder}/bus</listen>
      <policy context="default">
        <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
      </policy>
    </busconfig>`,
  );
  const bus = daemon(t, 'dbus-daemon', ['--config-file', config, '--nofork', '--print-address']);
  await until(() => bus.stdout.includes('\n'), 'the session bus');
  return { env: { DBUS_SESSION_BUS_ADDRESS: bus.stdout.trim() } };
}

/** A real, unlocked gnome-keyring on `bus`, or on one of its own. It keeps its secrets over a `stop`. */
export async function startKeyring(t, bus) {
  const { env } = bus ?? (await startBus(t));
  const home = scratch();
  const own = { PATH: '/usr/bin:/bin', HOME: home, XDG_RUNTIME_DIR: home, ...env };
  const run = (program, ...args) => launch(program, args, { env: own }).ended;
  const isLocked = async () => {
    const { stdout } = await run(
      'dbus-send',
      '--print-reply',
      '--dest=org.freedesktop.secrets',
      '/org/freedesktop/secrets/aliases/default',
      'org.freedesktop.DBus.Properties.Get',
      'string:org.freedesktop.Secret.Collection',
      'string:Locked',
    );
    return stdout.match(/boolean (\w+)/)?.[1];
  };
  let running;
  const keyring = {
    env,
    async start({ locked = false } = {}) {
      const args = ['--foreground', '--components=secrets', ...(locked ? [] : ['--unlock'])];
      running = daemon(t, 'gnome-keyring-daemon', args, { env: own, input: 'password' });
      await until(async () => (await isLocked()) === String(locked), 'the keyring');
      return keyring;
    },
    stop() {
      running.child.kill('SIGKILL');
      return running.ended;
    },
    /** SIGSTOP makes a keyring that never answers, and SIGCONT brings it back. */
    signal: (name) => running.child.kill(name),
    /** Every secret that Switchboard has in it. */
    async secrets() {
      const found = await run('secret-tool', 'search', '--all', 'service', 'switchboard');
      assert.equal(found.code, 0, found.stderr);
      return [...found.stdout.matchAll(/^secret = (.*)$/gm)].map(([, secret]) => secret);
    },
  };
  return keyring.start();
}
