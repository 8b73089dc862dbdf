// The same queue, tuned: node:http, one MCP session for each agent, and a group commit.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { db, isAuthorized, queue } from './queue.mjs';

const batch = [];
const runAll = db.transaction((jobs) => jobs.map(({ change }) => change()));
function flush() {
  const jobs = batch.splice(0);
  runAll(jobs).forEach((result, index) => jobs[index].resolve(result));
}
const { submit, mcpServer } = queue(
  (change) =>
    new Promise((resolve) => batch.push({ change, resolve }) === 1 && setImmediate(flush)),
);

const sessions = new Map();
async function openSession() {
  const transport = new StreamableHTTPServerTransport({
    enableJsonResponse: true,
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (id) => sessions.set(id, transport),
  });
  await mcpServer().connect(transport);
  return transport;
}

async function respond(request, response, body) {
  if (request.url === '/ingress') {
    const [status, answer] = await submit(body);
    response.statusCode = status;
    return response.setHeader('content-type', 'application/json').end(JSON.stringify(answer));
  }
  const transport = sessions.get(request.headers['mcp-session-id']) ?? (await openSession());
  await transport.handleRequest(request, response, body);
}

createServer((request, response) => {
  if (request.url === '/healthz') return response.end('ok');
  if (!isAuthorized(request)) return response.writeHead(401).end();
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => respond(request, response, JSON.parse(Buffer.concat(chunks))));
}).listen(process.env.PORT, '127.0.0.1');
