import { once } from 'node:events';
import { connect } from 'node:net';
import { until } from './wait.mjs';

/** A request's head. A header given as `null` is left out, and one given as a list is repeated. */
export function head(method, path, { token, ...headers } = {}) {
  const all = { host: '127.0.0.1', authorization: token ? `Bearer ${token}` : null, ...headers };
  const lines = Object.entries(all).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => `${name}: ${value}\r\n`),
  );
  return `${method} ${path} HTTP/1.1\r\n${lines.join('')}\r\n`;
}

/** A whole POST, as it goes on the wire. */
export function wholePost(path, body, headers) {
  const text = JSON.stringify(body);
  return head('POST', path, { 'content-length': Buffer.byteLength(text), ...headers }) + text;
}

/** A socket that sends exactly what a test writes, for what an HTTP client would refuse to do. */
export async function openSocket(server, first = '') {
  const socket = connect(server.port, '127.0.0.1');
  const raw = { socket, received: '', closed: false };
  socket.setEncoding('utf8').on('data', (text) => (raw.received += text));
  socket.on('error', () => {}).on('close', () => (raw.closed = true));
  await once(socket, 'connect');
  socket.unref().write(first);
  raw.answer = (limitMs) => until(() => parse(raw.received), 'an answer', limitMs);
  return raw;
}

/** Sends these bytes and nothing more, and gives the answer. */
export async function exchange(server, bytes) {
  const raw = await openSocket(server, bytes);
  return raw.answer().finally(() => raw.socket.destroy());
}

function parse(received) {
  const [, top, text] =
    received.replace(/^HTTP\/1.1 100 .*\r\n\r\n/, '').match(/^(.*?)\r\n\r\n(.*)$/s) ?? [];
  if (!top) return undefined;
  const [first, ...lines] = top.split('\r\n');
  const headers = new Headers(lines.map((line) => line.split(/: (.*)/, 2)));
  if (Buffer.byteLength(text) < Number(headers.get('content-length'))) return undefined;
  const json = headers.get('content-type')?.includes('json') ? JSON.parse(text) : undefined;
  return { status: Number(first.split(' ')[1]), headers, text, json };
}
