// Requests that begin as good ones and are then damaged, so that they get past the first checks.

import { REVISIONS, framed } from '../support/mcp.mjs';

const ODD_TEXT = [
  '',
  ' ',
  '\0',
  '\ud800',
  '🦀'.repeat(70),
  'İ',
  '../..',
  '%',
  '%ff',
  "' OR 1 --",
  '"*',
  '-1',
  'NaN',
  '1e999',
  'td_',
  'td_ffffffffffffffff',
  'td_-1',
  '/sb',
  '/sb runs get é',
  '/sb runs stop',
  'x'.repeat(5000),
];
const ODD_VALUES = [
  ...[null, true, 0, -1, 0.5, 2 ** 31, 2 ** 32, 2 ** 63, -1e308, 1e308, 1e-320],
  ...[[], [null], [[]], {}, { a: {} }, { $ref: '#' }, { $ref: '#/none' }, { pattern: '(' }],
  JSON.parse('['.repeat(200) + ']'.repeat(200)),
  ...ODD_TEXT,
];
const ODD_HEADERS = {
  authorization: ['', 'Bearer', 'Bearer é', 'Bearer a b'],
  origin: ['null', '://', 'http://['],
  accept: ['', 'text/html'],
  'content-type': ['', ';', 'a/b; charset=', 'a/b; charset=utf-16', 'a/b; charset=iso-2022-kr'],
  'content-encoding': ['gzip', 'é'],
  'idempotency-key': ['', 'k', 'é', 'k'.repeat(300)],
  'mcp-protocol-version': ['', '1999-01-01', ...REVISIONS],
  'mcp-method': ['', 'ping'],
  'mcp-name': ['', '=?base64?!?='],
  'mcp-session-id': ['x'],
};
const VERBS = 'list_todos get_todo claim_next claim heartbeat complete fail release dispatch'.split(
  ' ',
);
const METHODS = [
  'initialize',
  'ping',
  'server/discover',
  'tools/list',
  'resources/read',
  'prompts/get',
];

/** Gives a function that makes one request. None of them waits, whatever its damage. */
export function badRequests({ below, pick }, { sender, agent, lease }) {
  function damage(value) {
    const keys = value && typeof value === 'object' ? Object.keys(value) : [];
    if (!keys.length || below(12) === 0) return pick(ODD_VALUES);
    const [copy, key] = [structuredClone(value), pick(keys)];
    if (below(6) === 0) delete copy[key];
    else copy[below(12) ? key : pick(ODD_TEXT)] = damage(value[key]);
    return copy;
  }

  function bytesOf(value) {
    const bytes = Buffer.from(JSON.stringify(value));
    const at = below(bytes.length);
    if (below(6)) return bytes;
    const rest = pick([
      [],
      [Buffer.of(pick([0, 34, 92, 123, 0xc3, 0xff])), bytes.subarray(at + 1)],
    ]);
    return Buffer.concat([bytes.subarray(0, at), ...rest]);
  }

  // It is async, and no endpoint serves its channel, so damage to either still gets a prompt answer.
  function ingress() {
    const history = [{ role: 'user', text: 'h' }];
    const schema = { type: 'object', properties: { a: { enum: [1] } } };
    const message = {
      text: 'x',
      channel: 'c',
      thread: 't',
      async: true,
      priority: 1,
      expires: 9999,
      literal: false,
    };
    const body = bytesOf(damage({ ...message, history, schema, context: { a: 'b' } }));
    return { path: '/ingress', method: 'POST', token: sender.token, body };
  }

  function runs() {
    const odd = () => pick(ODD_TEXT).toWellFormed();
    const id = pick([lease.id, encodeURIComponent(odd()), '%ff', '%00']);
    const query = new URLSearchParams({
      [pick(['queue', 'status', 'limit', 'cursor', 'mode', 'wait', odd()])]: odd(),
    });
    const [method, path] = pick([
      ['GET', '/runs'],
      ['GET', `/runs/${id}`],
      ['POST', `/runs/${id}/stop`],
    ]);
    return { path: `${path}?${query}`, method, token: sender.token };
  }

  function mcp() {
    const args = {
      ...lease,
      queue: 'default',
      reply: 'r',
      error: 'e',
      text: 'x',
      parent_id: lease.id,
      field: 'text',
      offset: 0,
      limit: 1,
      cursor: '',
      lease_ttl_seconds: 9999,
    };
    const call = {
      name: pick(VERBS),
      arguments: { ...damage(args), wait_seconds: pick([0, 0, 0, -1, 'x']) },
    };
    const { headers, body } = below(3)
      ? framed(pick(REVISIONS), 'tools/call', call)
      : framed(pick(REVISIONS), pick(METHODS), { uri: 'switchboard://queues/%ff' });
    const whole =
      body.method === 'tools/call'
        ? { ...body, id: below(9) ? 1 : pick(ODD_VALUES) }
        : pick([damage(body), [damage(body)]]);
    return {
      path: `/mcp/${agent.slug}`,
      method: 'POST',
      token: agent.token,
      headers,
      body: bytesOf(whole),
    };
  }

  return () => {
    const request = pick([ingress, ingress, runs, mcp, mcp])();
    const name = pick(Object.keys(ODD_HEADERS));
    if (below(5) === 0) request.headers = { ...request.headers, [name]: pick(ODD_HEADERS[name]) };
    if (below(40) === 0) request.method = pick(['PUT', 'DELETE', 'OPTIONS', 'PATCH']);
    return request;
  };
}
