import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { test } from 'node:test';
import { ROOT, launch, scratch } from '../support/process.mjs';
import { staffed } from '../support/switchboard.mjs';

const SUITE = join(ROOT, 'tests/node_modules/@modelcontextprotocol/conformance/dist/index.js');
const LISTS = ['tools-list', 'resources-list'];
const SCENARIOS = {
  '2026-07-28': [
    'server-stateless',
    'http-header-validation',
    'caching',
    'dns-rebinding-protection',
    'server-sse-multiple-streams',
    ...LISTS,
  ],
  '2025-11-25': ['server-initialize', 'ping', 'dns-rebinding-protection', ...LISTS],
  '2025-06-18': ['server-initialize', 'ping', ...LISTS],
};

/** The suite cannot send a credential, so this adds one and changes nothing else. */
async function withCredential(t, agent) {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${agent.token}` };
    const forwarded = request(agent.url, { method: incoming.method, headers }, (answer) =>
      pipeline(answer, outgoing.writeHead(answer.statusCode, answer.headers), () => {}),
    );
    incoming.pipe(forwarded).on('error', () => outgoing.destroy());
  });
  t.after(() => proxy.close().closeAllConnections());
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${proxy.address().port}/mcp/${agent.slug}`;
}

for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
  test(`the official conformance scenarios for ${revision}`, async (t) => {
    const url = await withCredential(t, (await staffed(t)).agent);
    for (const scenario of scenarios) {
      await t.test(scenario, async () => {
        const args = [
          ...['--import', import.meta.resolve('./node-20.mjs'), SUITE, 'server', '--url', url],
          ...['--spec-version', revision, '--scenario', scenario],
          ...['--expected-failures', join(import.meta.dirname, 'conformance-baseline.yml')],
        ];
        const { code, stdout, stderr } = await launch(process.execPath, args, {
          env: {},
          cwd: scratch(),
        }).ended;
        assert.equal(code, 0, stdout + stderr);
        assert.match(stdout, /Passed: [1-9]/);
      });
    }
  });
}
