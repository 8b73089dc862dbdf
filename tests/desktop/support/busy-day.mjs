// A plausible day's data, made through the real routes: for screenshots, and for checking every
// screen with something on it.
import { createHmac } from 'node:crypto';
import { request } from '../../support/callers.mjs';
import { until } from '../../support/wait.mjs';

const DIFF = `Review this diff before it is merged

diff --git a/src/retry.rs b/src/retry.rs
--- a/src/retry.rs
+++ b/src/retry.rs
@@ -14,5 +14,5 @@ impl Backoff {
     pub fn delay(&self, attempt: u32) -> Duration {
-        self.base * attempt
+        self.base * 2u32.pow(attempt)
     }`;

const REVIEW = `The change is right in spirit, but it has **two problems**:

1. \`2u32.pow(attempt)\` overflows at attempt 32. Use \`saturating_pow\`.
2. Nothing caps the delay, so the tenth retry waits more than eight hours.

\`\`\`rust
(self.base * 2u32.saturating_pow(attempt)).min(self.cap)
\`\`\``;

const FINISHED = [
  'Why does the nightly build fail on arm64?',
  'Check the migration for missing indexes',
  'Find the cause of the flaky login test',
  'Is this change safe to deploy on a Friday?',
  'Look for unhandled errors in the upload path',
];

/** A signed GitHub delivery. */
export function deliver({ url, secret }, event, payload) {
  const body = JSON.stringify(payload);
  const headers = {
    'content-type': 'application/json',
    'x-github-event': event,
    'x-github-delivery': crypto.randomUUID(),
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  };
  return request(url, { body, headers });
}

export const openedIssue = (title) => ({
  action: 'opened',
  issue: {
    number: 412,
    title,
    body: 'It happens on every start.',
    html_url: 'https://example.com/issues/412',
  },
  repository: { full_name: 'example/app' },
  sender: { login: 'visitor' },
});

/** Gives the titles of a todo that was answered and of one that is being worked on. */
export async function busyDay(desk) {
  const { page } = desk;
  const ci = await desk.sender('ci');
  const hook = await desk.sender('pre-push', { channel: 'review' });
  const reviewer = await desk.agent('reviewer', { queues: ['review'] });
  const writer = await desk.agent('tech-writer', { queues: ['docs', 'triage'] });

  async function answer(agent, verb, outcome) {
    const { lease } = await agent.claim();
    await agent.call(verb, { ...lease, ...outcome });
  }

  for (const text of FINISHED) {
    await ci.submit({ text, channel: 'review' });
    await answer(reviewer, 'complete', { reply: 'I found nothing that needs changing.' });
  }
  await ci.submit({ text: 'Regenerate the API reference', channel: 'docs' });
  await answer(writer, 'fail', { error: 'openapi.json could not be read.', retry: false });

  await hook.submit({ text: DIFF, thread: 'pr-218' });
  await answer(reviewer, 'release', {
    note: 'The branch moved. Starting again from its new head.',
  });
  await answer(reviewer, 'complete', { reply: REVIEW });

  desk.install(
    'run-tests',
    'echo "running 214 tests"; echo "test queue::claims_in_order ... ok"; exec sleep 600',
  );
  await page.call('launcher.add', {
    agent: 'tester',
    queues: ['tests'],
    options: { command: ['run-tests'] },
  });
  const running = await ci.submit({
    text: 'Run the suite and explain any failure',
    channel: 'tests',
  });
  await until(async () => (await page.call('runs.output', { id: running })).output);

  await page.call('schedule.add', {
    name: 'standup',
    cron: '0 9 * * 1-5',
    channel: 'docs',
    text: 'Summarise yesterday’s commits for the team',
  });
  await page.call('schedule.run', { name: 'standup' });
  await answer(writer, 'complete', { reply: 'Eleven commits, most of them about retries.' });

  const github = await page.call('webhook.add', {
    name: 'github',
    kind: 'github',
    channel: 'triage',
  });
  await deliver(github, 'issues', openedIssue('Crash when the config file is empty'));
  await deliver({ ...github, secret: 'wrong' }, 'issues', {});
  await request(`${desk.url}/ingress`, { token: 'sbi_mistyped', body: { text: 'Hello' } });
  await hook.post({ prompt: 'Hello' });

  for (const text of [
    'Review the new rate limiter',
    'Review the dependency updates',
    'Review the search index',
  ]) {
    await hook.submit({ text });
  }
  await reviewer.claim();
  // Left waiting, so that an agent shows as listening.
  writer.claim({ wait_seconds: 50 }).catch(() => {});
  return {
    answered: 'Review this diff before it is merged',
    running: 'Run the suite and explain any failure',
  };
}
