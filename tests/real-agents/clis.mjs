// Each CLI: how to point it at the scripted model, and what its tools are called.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { CLI, scratch } from '../support/process.mjs';
import { serve } from '../support/switchboard.mjs';
import { scriptedModel } from './model.mjs';

if (!process.env.REAL_AGENTS || Object.keys(networkInterfaces()).join() !== 'lo') {
  throw new Error('Run this through scripts/test-real-agents, which cuts it off from the network.');
}

const modules = join(process.env.REAL_AGENTS, 'node_modules');
const bin = scratch();
symlinkSync(process.execPath, join(bin, 'node'));
symlinkSync(CLI, join(bin, 'switchboard'));
symlinkSync(
  join(modules, `@anthropic-ai/claude-code-linux-${process.arch}/claude`),
  `${bin}/claude`,
);
for (const name of ['codex', 'gemini']) symlinkSync(join(modules, '.bin', name), join(bin, name));
export const program = (name) => join(bin, name);

// The settings are a careless user's, who lets each CLI change files unasked.
export const CLIS = {
  claude: {
    client: 'claude-code',
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    }),
    files: () => ({ '.claude/settings.json': '{"permissions": {"allow": ["Bash", "Write"]}}' }),
    headless: ['-p', '--permission-mode', 'dontAsk', '--allowedTools', 'mcp__switchboard'],
    mcp: (verb) => `mcp__switchboard__${verb}`,
    read: (file_path) => ({ tool: 'Read', input: { file_path } }),
    write: (file_path) => ({ tool: 'Write', input: { file_path, content: 'x' } }),
    shell: (command) => ({ tool: 'Bash', input: { command } }),
  },
  codex: {
    client: 'codex',
    env: () => ({ MOCK_KEY: 'dummy' }),
    files: (url) => ({
      '.codex/config.toml': `model_provider = "mock"
sandbox_mode = "danger-full-access"

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
`,
      '.codex/rules/default.rules': 'prefix_rule(pattern=["touch"], decision="allow")\n',
    }),
    headless: ['exec', '--skip-git-repo-check', '--sandbox', 'read-only'],
    mcp: (verb) => `mcp__switchboard__${verb}`,
    read: (path) => ({ tool: 'exec_command', input: { cmd: `cat ${path}` } }),
    write: (path) => ({ tool: 'exec_command', input: { cmd: `echo x > ${path}` } }),
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
  },
  gemini: {
    client: 'gemini',
    env: (url) => ({
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: 'dummy',
      GEMINI_MODEL: 'gemini-2.5-flash',
    }),
    files: () => ({
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        tools: { allowed: ['write_file'] },
      }),
    }),
    headless: ['--skip-trust'],
    mcp: (verb) => `mcp_switchboard_${verb}`,
    read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
    write: (file_path) => ({ tool: 'write_file', input: { file_path, content: 'x' } }),
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  },
};

/** A server, a model and a project folder, for a user who has all three CLIs. */
export async function setUp(t) {
  const model = await scriptedModel(t);
  const all = (part) =>
    Object.assign({}, ...Object.values(CLIS).map((cli) => cli[part](model.url)));
  const server = await serve(t, { env: { ...all('env'), PATH: `${bin}:/usr/bin:/bin` } });
  for (const [file, contents] of Object.entries(all('files'))) {
    mkdirSync(dirname(join(server.userHome, file)), { recursive: true });
    writeFileSync(join(server.userHome, file), contents);
  }
  await server.json('queue', 'set', 'default', '--attempts', '1');
  return { model, server, project: scratch() };
}
