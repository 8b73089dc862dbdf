// What a launcher adds to a trivial command: a whole request through it, less the command alone.
import assert from 'node:assert/strict';
import { Server } from '../tests/support/switchboard.mjs';
import { printTable, run, timed } from './lib/measure.mjs';

const RUNS = { runs: 300 };
const TARGET_MS = 20;

const server = await new Server().start();
try {
  await server.json('launcher', 'add', 'cat', '--queue=default', '--per-day=9999', '--', 'cat');
  const sender = await server.sender();
  const alone = await timed(() => run('/bin/cat', [], { input: 'hello' }), RUNS);
  const launched = await timed(async () => {
    assert.equal((await sender.post({ text: 'hello' })).json.reply, 'hello');
  }, RUNS);
  printTable(
    'A launcher',
    ['Median of 300', 'ms'],
    [
      ['`cat` alone', alone],
      ['`POST /ingress` answered by a launcher of `cat`', launched],
      [`Added (the target is under ${TARGET_MS})`, launched - alone],
    ],
  );
} finally {
  await server.stop();
}
