import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { BINARIES, ROOT, launch } from '../support/process.mjs';
import { serve } from '../support/switchboard.mjs';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

test("the README's sessions print what they show", async (t) => {
  const server = await serve(t);
  const sessions = [...read('README.md').matchAll(/^```console\n(.*?)^```/gms)].map(
    ([, text]) => text,
  );
  const steps = sessions
    .join('')
    .replaceAll('http://127.0.0.1:7373', server.url)
    .split(/^\$ /m)
    .slice(1);
  assert.ok(steps.length >= 4);

  const parts = steps.map((step) => step.match(/^((?:.*\\\n)*.*)\n([^]*)$/).slice(1));
  const script = parts.map(([command]) => `${command}\nprintf '\\0'`).join('\n');
  const env = { ...server.env, PATH: `${BINARIES}:${server.env.PATH}` };
  const { code, stdout, stderr } = await launch('bash', ['-e', '-c', script], { env }).ended;
  assert.equal(code, 0, stderr);

  const printed = stdout.split('\0');
  const plain = (text) => text.replace(/td_\w+/g, 'td_…').trim();
  parts.forEach(([command, shown], index) => {
    // The README leaves out what a set-up command prints.
    if (shown) assert.equal(plain(printed[index]), plain(shown), command);
  });
});

test('every link between the pages leads somewhere', () => {
  const pages = execFileSync('git', ['ls-files', '*.md'], { cwd: ROOT, encoding: 'utf8' })
    .trim()
    .split('\n');
  const anchors = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w\- ]/g, '')
        .replaceAll(' ', '-'),
    );
  for (const page of pages) {
    for (const [link, path, anchor] of read(page).matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(join(ROOT, target)), `${page}: ${link}`);
      assert.ok(!anchor || anchors(target).includes(anchor), `${page}: ${link}`);
    }
  }
});
