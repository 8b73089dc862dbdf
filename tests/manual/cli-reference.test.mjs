import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/process.mjs';
import { Installation } from '../support/switchboard.mjs';

const PAGE = join(ROOT, 'docs/cli.md');
const MARK = '<!-- The rest is generated from --help by scripts/generate. -->';
const installation = new Installation();

/** A section for each command under `words` that has no subcommands of its own. */
async function sections(words) {
  const { stdout } = await installation.cli([...words, '-h']);
  const listed = stdout.match(/^Commands:\n(.*?)\n\n/ms)?.[1].matchAll(/^ {2}(\S+)/gm);
  if (!listed) {
    const help = stdout.replace(/^ +(--json|-h, --help) .*\n/gm, '').replace(/^Options:\n\n/m, '');
    return [`### ${words.join(' ')}\n\n\`\`\`text\n${help.replace(/ +$/gm, '')}\`\`\`\n`];
  }
  const names = [...listed].map(([, name]) => name).filter((name) => name !== 'help');
  return (await Promise.all(names.map((name) => sections([...words, name])))).flat();
}

test('the CLI reference is current', async () => {
  const [introduction] = readFileSync(PAGE, 'utf8').split(MARK);
  const page = `${introduction}${MARK}\n\n${(await sections([])).join('\n')}`;
  if (process.env.UPDATE_GENERATED) writeFileSync(PAGE, page);
  assert.equal(readFileSync(PAGE, 'utf8'), page, 'run scripts/generate');
});
