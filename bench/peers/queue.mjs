// The queue that both Node peers serve: WAL, a sync for every commit, an audit row for each change.
import { createHash, randomUUID } from 'node:crypto';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import Database from 'better-sqlite3';
import { z } from 'zod';

export const db = new Database(process.env.DATABASE);
db.pragma('journal_mode = WAL');
db.pragma('synchronous = FULL');
db.exec(`
  CREATE TABLE IF NOT EXISTS todos (seq INTEGER PRIMARY KEY, id TEXT UNIQUE, queue TEXT, status TEXT,
    text TEXT, reply TEXT, lease TEXT, received_at INTEGER);
  CREATE INDEX IF NOT EXISTS pending ON todos (seq) WHERE status = 'pending';
  CREATE TABLE IF NOT EXISTS audit (seq INTEGER PRIMARY KEY, at INTEGER, action TEXT, todo TEXT);`);

const insert = db.prepare(
  `INSERT INTO todos (id, queue, status, text, received_at) VALUES (?, ?, 'pending', ?, ?)`,
);
const claim = db.prepare(`UPDATE todos SET status = 'claimed', lease = ?
  WHERE seq = (SELECT min(seq) FROM todos WHERE status = 'pending') RETURNING id, queue, text`);
const complete = db.prepare(`UPDATE todos SET status = 'completed', reply = ?
  WHERE id = ? AND lease = ? AND status = 'claimed'`);
const audit = db.prepare('INSERT INTO audit (at, action, todo) VALUES (?, ?, ?)');

const digest = (text) => createHash('sha256').update(text).digest('hex');
const known = new Set([digest('Bearer sender'), digest('Bearer agent')]);
export const isAuthorized = (request) => known.has(digest(request.headers.authorization ?? ''));

const callers = new Map();
const idleAgents = [];
let unclaimed = 0;

/** `commit` runs a change in a transaction, and resolves once that is on disk. */
export function queue(commit) {
  async function submit({ text, channel, async }) {
    const id = randomUUID();
    const replied = async || new Promise((resolve) => callers.set(id, resolve));
    await commit(() => {
      insert.run(id, channel, text, Date.now());
      audit.run(Date.now(), 'submit', id);
      unclaimed += 1;
    });
    idleAgents.shift()?.();
    return async
      ? [202, { runId: id }]
      : [200, { reply: await replied, run: { id, status: 'completed' } }];
  }

  async function claimNext() {
    const lease_token = randomUUID();
    for (;;) {
      const todo = await commit(() => {
        const todo = claim.get(lease_token);
        if (todo) unclaimed -= audit.run(Date.now(), 'claim', todo.id).changes;
        return todo;
      });
      if (todo) return { empty: false, todo, lease_token };
      if (unclaimed === 0) await new Promise((resolve) => idleAgents.push(resolve));
    }
  }

  async function finish({ id, lease_token, reply }) {
    await commit(() => {
      if (!complete.run(reply, id, lease_token).changes) throw new Error('lease lost');
      audit.run(Date.now(), 'complete', id);
    });
    callers.get(id)?.(reply);
    callers.delete(id);
    return { id, status: 'completed' };
  }

  function mcpServer() {
    const server = new McpServer({ name: 'peer', version: '1' });
    const tool = (name, inputSchema, handler) =>
      server.registerTool(name, { inputSchema }, async (input) => {
        const result = await handler(input);
        return {
          content: [{ type: 'text', text: JSON.stringify(result) }],
          structuredContent: result,
        };
      });
    tool('claim_next', { queue: z.string().optional() }, claimNext);
    tool('complete', { id: z.string(), lease_token: z.string(), reply: z.string() }, finish);
    return server;
  }

  return { submit, mcpServer };
}
