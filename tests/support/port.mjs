import { once } from 'node:events';
import { createServer } from 'node:net';

/** A loopback port that was free a moment ago, for what will not take 0. */
export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
