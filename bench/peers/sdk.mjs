// What a user would write in an afternoon: Express, a server per MCP request, a transaction per change.
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import express from 'express';
import { db, isAuthorized, queue } from './queue.mjs';

const transaction = db.transaction((change) => change());
const { submit, mcpServer } = queue(async (change) => transaction(change));

express()
  .get('/healthz', (_, response) => response.send('ok'))
  .use((request, response, next) => (isAuthorized(request) ? next() : response.sendStatus(401)))
  .use(express.json())
  .post('/ingress', async (request, response) => {
    const [status, answer] = await submit(request.body);
    response.status(status).json(answer);
  })
  .post('/mcp', async (request, response) => {
    const server = mcpServer();
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    response.on('close', () => server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response, request.body);
  })
  .listen(process.env.PORT, '127.0.0.1');
