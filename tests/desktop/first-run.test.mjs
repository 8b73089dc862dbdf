import assert from 'node:assert/strict';
import test from 'node:test';
import { desktop } from './support/desktop.mjs';

async function runThrough(desk, pick, reply) {
  const page = await desk.drive();
  const { owner } = await desk.json('status');
  for (const button of [`Continue as ${owner.name}`, pick, 'Send sample']) {
    await page.sees(button);
    await page.assertAccessible(`the step with “${button}”`);
    await page.click(button);
  }
  await page.sees(reply);
  await page.click('Open Switchboard');
  await page.sees('Ready to launch', 'Patch board');
}

test('with no agent installed, a plain command answers, and the first run never comes back', async (t) => {
  const desk = await desktop(t);
  await runThrough(desk, 'Use a plain command', 'SAY HELLO TO SWITCHBOARD');

  await desk.stopApp();
  const page = await desk.drive();
  await page.sees('Ready to launch', 'Patch board');
});

test('an installed agent is offered, and answers the sample through its preset', async (t) => {
  const desk = await desktop(t);
  const result = {
    type: 'result',
    subtype: 'success',
    is_error: false,
    result: 'Hello from a stub',
    total_cost_usd: 0.25,
  };
  desk.install('claude', `cat > /dev/null; echo '${JSON.stringify(result)}'`);
  await runThrough(desk, 'Use Claude Code', 'Hello from a stub');

  const [launcher] = await desk.json('launcher', 'list');
  assert.deepEqual([launcher.preset, launcher.edit], ['claude', false]);
  await desk.page.go('Todos');
  await desk.page.click('Say hello to Switchboard in one sentence.');
  await desk.page.sees('$0.25', 'Attempts');
});

test('an agent that fails says why, and can be swapped for another', async (t) => {
  const desk = await desktop(t);
  desk.install('claude', 'echo "Please log in first" >&2; exit 1');
  const page = await desk.drive();
  await page.click(`Continue as ${(await desk.json('status')).owner.name}`);
  await page.submit('Use Claude Code', {}, 'Send sample');
  await page.sees('Please log in first');

  await page.click('Pick another agent');
  await page.submit('Use a plain command', { Sample: 'second try' }, 'Send sample');
  await page.sees('SECOND TRY');
  assert.deepEqual(
    (await desk.json('launcher', 'list')).map(({ agent }) => agent),
    ['shout'],
  );
});
