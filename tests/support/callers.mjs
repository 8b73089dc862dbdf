import assert from 'node:assert/strict';

/** One HTTP request. `body` is sent as it is if it is text or bytes, and otherwise as JSON. */
export async function request(url, { token, body, headers, ...options } = {}) {
  const raw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
  const response = await fetch(url, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
    body: raw ? body : JSON.stringify(body),
    ...options,
  });
  const text = await response.text();
  const isJson = response.headers.get('content-type')?.includes('json') && text;
  return {
    status: response.status,
    headers: response.headers,
    text,
    json: isJson ? JSON.parse(text) : undefined,
  };
}

/** A script with a sender's token. */
export function senderAt(url, token) {
  const send = (path, options) => request(url + path, { token, ...options });
  const post = (body, options) => send('/ingress', { body, ...options });
  return {
    token,
    post,
    get: send,
    stop: (id, mode = 'soft') => send(`/runs/${id}/stop?mode=${mode}`, { method: 'POST' }),
    /** Posts without waiting, and gives the run's id. */
    async submit(body) {
      const answer = await post({ async: true, ...body });
      assert.equal(answer.status, 202, answer.text);
      return answer.json.runId;
    },
  };
}

/** An agent that speaks JSON-RPC by hand, so that a test sees exactly what is on the wire. */
export function agentAt({ url, token, ...vended }) {
  const rpc = (method, params, options) =>
    request(url, { token, body: { jsonrpc: '2.0', id: 1, method, params }, ...options });
  /** The tool's structured result, or `{ error, message }` for a tool error. */
  async function attempt(name, args = {}, options = {}) {
    const answer = await rpc('tools/call', { name, arguments: args }, options);
    assert.ok(answer.json?.result, `${answer.status} ${answer.text}`);
    const { isError, content, structuredContent } = answer.json.result;
    if (!isError) return structuredContent;
    const [, error, message] = content[0].text.match(/^(\w+): (.*)$/s);
    return { error, message };
  }
  async function call(name, args, options) {
    const result = await attempt(name, args, options);
    assert.equal(result.error, undefined, result.message);
    return result;
  }
  return {
    ...vended,
    url,
    token,
    rpc,
    attempt,
    call,
    /** Claims the next todo. `lease` holds the arguments that the holder's verbs take. */
    async claim(args) {
      const { todo, lease_token } = await call('claim_next', args);
      return { todo, lease: todo && { id: todo.id, lease_token } };
    },
  };
}
