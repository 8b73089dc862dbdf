import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, launch, scratch } from '../support/process.mjs';
import { serve } from '../support/switchboard.mjs';

test('the running server keeps to the OpenAPI document', async (t) => {
  const server = await serve(t);
  const scopes = ['dispatch', 'runs:read', 'runs:write'].flatMap((scope) => ['--scope', scope]);
  const sender = await server.sender('fuzz', '--rate', '0', ...scopes);
  const config = join(import.meta.dirname, 'schemathesis.toml');
  const { code, stdout, stderr } = await launch(
    join(import.meta.dirname, '.venv/bin/schemathesis'),
    ['--config-file', config, 'run', join(ROOT, 'docs/openapi.json'), '--url', server.url],
    { cwd: scratch(), env: { TOKEN: sender.token, HOOKS: join(import.meta.dirname, 'hooks.py') } },
  ).ended;
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /Tested: 5/);
  assert.ok((await sender.get('/runs')).json.todos.length > 0, 'no generated request was accepted');
});
