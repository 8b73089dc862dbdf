import { request } from './callers.mjs';

export const MODERN = '2026-07-28';
export const REVISIONS = [MODERN, '2025-11-25', '2025-06-18', '2025-03-26'];

/** The headers and body of one request, as a client of this revision makes them. */
export function framed(revision, method, params = {}) {
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  if (revision !== '2025-03-26') headers['mcp-protocol-version'] = revision;
  if (revision === MODERN) {
    const name = params.name ?? params.uri;
    Object.assign(headers, { 'mcp-method': method }, name && { 'mcp-name': name });
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': revision,
      'io.modelcontextprotocol/clientCapabilities': {},
    };
    params = { ...params, _meta };
  }
  return { headers, body: { jsonrpc: '2.0', id: 1, method, params } };
}

export function speak({ url, token }, revision, method, params) {
  return request(url, { token, ...framed(revision, method, params) });
}

/** Opens the doorbell. `messages` grows as they arrive, and `ended` resolves with the stream. */
export async function listen({ url, token }, queues) {
  const resourceSubscriptions = queues.map((queue) => `switchboard://queues/${queue}`);
  const { headers, body } = framed(MODERN, 'subscriptions/listen', {
    notifications: { resourceSubscriptions },
  });
  const response = await fetch(url, {
    method: 'POST',
    headers: { ...headers, authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  const messages = [];
  async function read() {
    let unread = '';
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const lines = (unread + text).split('\n');
      unread = lines.pop();
      const events = lines.filter((line) => line.startsWith('data: {'));
      messages.push(...events.map((line) => JSON.parse(line.slice('data: '.length))));
    }
  }
  const ended = read();
  // Killing the server at the end of a test cuts the stream.
  ended.catch(() => {});
  const rings = () =>
    messages
      .filter(({ method }) => method === 'notifications/resources/updated')
      .map(({ params }) => params.uri);
  return { messages, rings, ended };
}
