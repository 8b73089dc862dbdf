// What holds for a command whichever way it is run: by a launcher, or by `switchboard work`.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { describe, test } from 'node:test';
import { serve } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';
import { addLauncher, reaches, startWork, stub, stubborn, submit } from './stubs.mjs';

const ways = {
  'a launcher': (t, server, command, ...options) => addLauncher(server, command, ...options),
  async work(t, server, command, ...options) {
    const endpoint = await server.agent('stub');
    const running = startWork(t, server, endpoint, command, ...options);
    await until(() => running.stderr.includes('waiting for work'));
    return endpoint;
  },
};

for (const [way, employ] of Object.entries(ways)) {
  async function setUp(t, command, ...options) {
    const server = await serve(t, { env: { SWITCHBOARD_INGRESS_TOKENS: '{"canary":{}}' } });
    await server.json('queue', 'set', 'default', '--attempts', '1');
    const { slug } = await employ(t, server, command, ...options);
    const sender = await server.sender();
    const ask = async (text, more) => (await sender.post({ text, ...more })).json;
    return { server, slug, ask };
  }

  describe(way, () => {
    test('passes 900 KB of text in and out unchanged', async (t) => {
      const { ask } = await setUp(t, stub('cat'));
      const text = 'a "quoted" line, é 🙂\r\n'.repeat(34_000);
      const { reply, run } = await ask(text);
      assert.equal(run.status, 'completed');
      assert.ok(reply === text);
    });

    test('keeps the todo out of argv, and credentials out of the environment', async (t) => {
      const command = stub('echo $# > $HERE/argc; env > $HERE/env; pwd > $HERE/pwd; cat');
      const { ask } = await setUp(t, command, '--dir', command.folder);
      const text = `--help\n"; touch touched; $(touch touched) \`touch touched\` %PATH% '`;
      const { reply, run } = await ask(text, { context: { cwd: '/' } });
      assert.equal(reply, text);
      assert.deepEqual([command.read('argc'), command.read('pwd')], ['0\n', `${command.folder}\n`]);
      assert.ok(!command.has('touched'));
      assert.ok(command.lines('env').includes(`SWITCHBOARD_TODO_ID=${run.id}`));
      assert.doesNotMatch(command.read('env'), /canary|sb[ki]_|TOKEN/);
    });

    test('keeps the lease of a job that outlasts it', async (t) => {
      const { server, ask } = await setUp(t, stub('sleep 6; echo late'));
      await server.json('queue', 'set', 'default', '--lease', '3s');
      assert.equal((await ask('slow')).reply, 'late\n');
    });

    test('fails the attempt with the end of stderr, and keeps the output', async (t) => {
      const { server, ask } = await setUp(t, stub('seq 20000 >&2; echo it broke >&2; exit 3'));
      const { error, attempts } = await server.json('runs', 'get', (await ask('x')).run.id);
      assert.match(error, /exited with 3\.\n.*20000\nit broke$/s);
      assert.ok(attempts[0].output.endsWith('it broke\n') && attempts[0].output.length <= 16384);
    });

    test('fails a reply that misses the schema, or that is not text', async (t) => {
      const { ask } = await setUp(t, stub('printf "$(cat)"'));
      const schema = { type: 'object', required: ['ok'] };
      assert.match((await ask('{}', { schema })).reply, /failed: .*"ok" is a required/);
      assert.equal((await ask('{"ok":1}', { schema })).reply, '{"ok":1}');
      assert.match((await ask('\\351t\\351')).reply, /failed: .*not valid UTF-8/);
    });

    test('stops endless output', async (t) => {
      const { ask } = await setUp(t, stub('exec yes'));
      assert.match((await ask('x')).reply, /failed: .*over 1 MiB/);
    });

    test('says that its program has gone', async (t) => {
      const command = stub('cat');
      const { ask } = await setUp(t, command);
      rmSync(command.path);
      assert.match((await ask('x')).reply, /failed: The program .*stub has gone/);
    });

    test('ends what a finished command left behind', async (t) => {
      const command = stubborn('echo done');
      const { ask } = await setUp(t, command);
      assert.equal((await ask('x')).reply, 'done\n');
      await command.gone();
    });

    test('ends the whole tree at the time limit', async (t) => {
      const command = stubborn();
      const { ask } = await setUp(t, command, '--timeout', '2s');
      assert.match((await ask('x')).reply, /failed: The command timed out after 2s/);
      await command.gone();
    });

    test('ends the whole tree on a hard stop', async (t) => {
      const command = stubborn();
      const { server } = await setUp(t, command);
      const id = await submit(server);
      await command.started();
      await server.json('runs', 'stop', id, '--hard');
      await command.gone();
    });

    test('ends the whole tree on a revocation, at no cost to the todo', async (t) => {
      const command = stubborn();
      const { server, slug } = await setUp(t, command);
      const id = await submit(server);
      await command.started();
      await server.json('endpoint', 'revoke', slug);
      await command.gone();
      assert.equal((await reaches(server, id, 'pending')).attempt, 0);
      assert.deepEqual(await server.json('launcher', 'list'), []);
    });
  });
}
