import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Server } from '../support/switchboard.mjs';

/** Each call with the lines on which it began and ended. strace splits one that another interrupts. */
function callsIn(trace) {
  const [calls, unfinished] = [[], new Map()];
  for (const [line, text] of trace.split('\n').entries()) {
    const thread = parseInt(text);
    if (/^\d+ +<\.\.\. \w+ resumed>/.test(text)) {
      Object.assign(unfinished.get(thread), { ended: line, result: text });
    } else {
      calls.push({ text, began: line, ended: line, result: text });
      unfinished.set(thread, calls.at(-1));
    }
  }
  return calls;
}

// A killed process leaves the OS's cache intact, so only a trace can show a missing sync.
test(
  'a change is written and synced before it is acknowledged',
  { skip: process.platform !== 'linux' },
  async (t) => {
    const server = new Server();
    t.after(() => server.stop('SIGKILL'));
    const file = join(server.userHome, 'trace');
    const traced = 'trace=pwrite64,fsync,fdatasync,write,writev,sendto,sendmsg';
    // With -D the server stays our own child, so signals reach it and not strace.
    await server.start({
      wrapper: ['strace', '-D', '-f', '-y', '-s', '8192', '-e', traced, '-o', file],
    });
    const [sender, agent] = [await server.sender(), await server.agent()];

    /** Text that only this change stores, and text that first leaves in its acknowledgement. */
    const changes = [];
    const submit = async (_, n) =>
      changes.push([`text-${n}-`, await sender.submit({ text: `text-${n}-` })]);
    await Promise.all(Array.from({ length: 20 }, submit));
    for (let n = 0; n < 5; n++) {
      const { lease } = await agent.claim();
      const params = { name: 'complete', arguments: { ...lease, reply: `reply-${n}-` } };
      await agent.rpc(
        '',
        {},
        { body: { jsonrpc: '2.0', id: `call-${n}-`, method: 'tools/call', params } },
      );
      changes.push([`reply-${n}-`, `call-${n}-`]);
    }
    await server.json('endpoint', 'revoke', agent.slug);
    changes.push(['endpoint.revoke', 'state\\":\\"revoked']);
    await server.stop('SIGKILL');

    const calls = callsIn(readFileSync(file, 'utf8'));
    const having = (kind, text = '') =>
      calls.filter((call) => kind.test(call.text) && call.text.includes(text));
    const syncs = having(/^\d+ +f(data)?sync\(\d+<[^>]*-wal>/).filter(({ result }) =>
      result.endsWith('= 0'),
    );
    for (const [stored, told] of changes) {
      const [written] = having(/^\d+ +pwrite64\(\d+<[^>]*-wal>/, stored);
      const [acknowledged] = having(/^\d+ +(write|send)\w*\((?!2<)\d+<socket:/, told);
      assert.ok(written && acknowledged, `${stored} is missing from the trace`);
      const isBetween = ({ began, ended }) => began > written.ended && ended < acknowledged.began;
      assert.ok(syncs.some(isBetween), `${stored} was acknowledged before it was synced`);
    }
  },
);
