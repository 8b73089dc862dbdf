import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { ROOT } from '../support/process.mjs';

const run = (program, ...args) =>
  execFileSync(program, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: 2 ** 26 });

/** For each crate: those of ours that it may use, and libraries that it may not. */
const LAYERS = {
  api: [[], ['tokio', 'axum', 'tauri']],
  host: [['api'], ['sqlx', 'axum', 'tauri']],
  oidc: [['api'], ['sqlx', 'tauri']],
  worker: [
    ['api', 'host'],
    ['sqlx', 'axum', 'tauri'],
  ],
  core: [
    ['api', 'host', 'oidc', 'worker'],
    ['axum', 'rmcp', 'clap', 'tauri'],
  ],
  server: [
    ['api', 'host', 'core'],
    ['sqlx', 'clap', 'tauri'],
  ],
  cli: [
    ['api', 'host', 'server', 'worker'],
    ['sqlx', 'axum', 'tauri'],
  ],
  desktop: [
    ['api', 'host', 'core', 'server', 'worker'],
    ['sqlx', 'axum', 'rmcp'],
  ],
  load: [[], []],
};

test('each crate depends only on the layers below it', () => {
  const { packages } = JSON.parse(run('cargo', 'metadata', '--no-deps', '--format-version', '1'));
  for (const { name, dependencies } of packages) {
    const [below, banned] = LAYERS[name.replace('switchboard-', '')];
    for (const used of dependencies.filter(({ kind }) => kind === null)) {
      const ours = used.name.match(/^switchboard-(.*)/)?.[1];
      assert.ok(
        ours ? below.includes(ours) : !banned.includes(used.name),
        `${name} uses ${used.name}`,
      );
    }
  }
});

test('the CLI needs no WebKit', () => {
  const tree = run('cargo', 'tree', '--locked', '--package', 'switchboard-cli', '--prefix', 'none');
  assert.match(tree, /^sqlx /m);
  assert.doesNotMatch(tree, /^(tauri|wry|gtk|webkit)/m);
});

test("SQL is only in the core's stores", () => {
  const files = run(
    'git',
    'grep',
    '-l',
    'sqlx::\\(query\\|raw_sql\\)',
    '--',
    'src-tauri/*/src/*',
    'src-tauri/src',
  )
    .trim()
    .split('\n');
  for (const file of files) assert.match(file, /crates\/core\/src\/(db\/|\w+\/store(\.rs|\/))/);
});
