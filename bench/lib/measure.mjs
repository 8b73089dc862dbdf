import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BINARIES, launch } from '../../tests/support/process.mjs';

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The median milliseconds of `work`. What `prepare` gives is passed to it, and is not timed. */
export async function timed(work, { runs = 15, prepare = () => {} } = {}) {
  const times = [];
  while (times.length < runs) {
    const prepared = await prepare();
    const began = performance.now();
    await work(prepared);
    times.push(performance.now() - began);
  }
  return median(times);
}

/** Runs a program that must succeed, and gives what it printed. */
export async function run(program, args, options) {
  const { code, stdout, stderr } = await launch(program, args, options).ended;
  assert.equal(code, 0, `${program}: ${stderr}`);
  return stdout;
}

export const SHAPES = {
  intake: { callers: 64, agents: 0 },
  jobs: { callers: 64, agents: 16 },
  trip: { callers: 1, agents: 1 },
};

/** Gives `count`, `rate`, and the `p50`, `p99` and `max` milliseconds. */
export async function load(plan) {
  const input = JSON.stringify({ seconds: 3, queues: ['default'], ...plan });
  return JSON.parse(await run(join(BINARIES, 'switchboard-load'), [], { input }));
}

export function residentMiB(pid) {
  return readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmRSS:\s+(\d+)/)[1] / 1024;
}

export function figure(value) {
  if (typeof value !== 'number') return value ?? '';
  const maximumFractionDigits = value >= 100 ? 0 : value >= 10 ? 1 : 2;
  return value.toLocaleString('en-US', { maximumFractionDigits });
}

export function printTable(title, header, rows) {
  const line = (cells) => `| ${cells.map(figure).join(' | ')} |`;
  const rule = `|---|${'--:|'.repeat(header.length - 1)}`;
  console.log([`\n### ${title}\n`, line(header), rule, ...rows.map(line)].join('\n'));
}
