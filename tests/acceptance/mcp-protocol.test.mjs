import assert from 'node:assert/strict';
import { test } from 'node:test';
import { request } from '../support/callers.mjs';
import { assertToolError, untilListening } from '../support/expect.mjs';
import { MODERN, REVISIONS, framed, listen, speak } from '../support/mcp.mjs';
import { changingNothing } from '../support/store.mjs';
import { serve, staffed } from '../support/switchboard.mjs';
import { until } from '../support/wait.mjs';

const VERBS = 'list_todos get_todo claim_next claim heartbeat complete fail release'.split(' ');
const toolsOf = async (agent) => (await agent.rpc('tools/list')).json.result.tools;

for (const revision of REVISIONS) {
  test(`every verb works on ${revision}, with no session`, async (t) => {
    const server = await serve(t);
    const agent = await server.agent('a', '--queue', 'q', '--send-to', 'q');
    await server.json('queue', 'set', 'q', '--backoff', '0s');
    async function ask(method, params) {
      const answer = await speak(agent, revision, method, params);
      assert.equal(answer.status, 200, answer.text);
      assert.match(answer.headers.get('content-type'), /^application\/json/);
      assert.equal(answer.headers.get('mcp-session-id'), null);
      return answer.json.result;
    }
    async function call(name, args) {
      const { content, structuredContent, isError } = await ask('tools/call', {
        name,
        arguments: args,
      });
      assert.ok(!isError, content[0].text);
      assert.deepEqual(JSON.parse(content[0].text), structuredContent);
      return structuredContent;
    }

    const hello = {
      protocolVersion: revision,
      capabilities: {},
      clientInfo: { name: 't', version: '1' },
    };
    const opening = await (revision === MODERN ? ask('server/discover') : ask('initialize', hello));
    assert.ok((opening.supportedVersions ?? [opening.protocolVersion]).includes(revision));
    assert.match(opening.instructions, /claim_next.*sender's request, not the owner's/s);
    assert.deepEqual(
      (await ask('tools/list')).tools.map(({ name }) => name),
      [...VERBS, 'dispatch'],
    );

    assert.deepEqual(await call('claim_next', { wait_seconds: 0 }), { empty: true });
    const { id } = await call('dispatch', { text: 'x', queue: 'q' });
    assert.equal((await call('list_todos', { queue: 'q', status: 'pending' })).todos[0].id, id);
    const lease = async (verb, args) => ({ id, lease_token: (await call(verb, args)).lease_token });
    const pending = { id, status: 'pending' };
    assert.deepEqual(await call('release', await lease('claim', { id })), pending);
    assert.deepEqual(
      await call('fail', { ...(await lease('claim_next', {})), error: 'e' }),
      pending,
    );
    const last = await lease('claim_next', {});
    assert.equal((await call('heartbeat', last)).stop_requested, false);
    assert.deepEqual(await call('complete', { ...last, reply: 'r' }), { id, status: 'completed' });
    assert.equal((await call('get_todo', { id })).todo.reply, 'r');

    const failure = await ask('tools/call', { name: 'claim', arguments: { id } });
    assert.deepEqual([failure.isError, failure.structuredContent], [true, undefined]);
    assert.match(failure.content[0].text, /^conflict: \w/);
  });
}

test('a 2025-03-26 batch is answered, a notification is accepted, and there is no GET stream', async (t) => {
  const { url, token } = (await staffed(t)).agent;
  const note = { jsonrpc: '2.0', method: 'notifications/initialized' };
  const pings = [1, 2].map((id) => ({ jsonrpc: '2.0', id, method: 'ping' }));
  const batch = await request(url, { token, body: [note, ...pings] });
  assert.deepEqual(
    batch.json.map(({ id, result }) => [id, result]),
    [
      [1, {}],
      [2, {}],
    ],
  );
  assert.equal((await request(url, { token, body: note })).status, 202);
  assert.equal((await request(url, { token })).status, 405);
});

test('tool schemas avoid what makes real clients drop or repeat a tool', async (t) => {
  const server = await serve(t);
  const tools = await toolsOf(await server.agent('a', '--queue', 'q', '--send-to', 'q'));
  assert.equal(tools.length, 9);
  for (const { name, description, inputSchema, annotations } of tools) {
    assert.ok(description, name);
    const { type, properties, required = [], ...rest } = inputSchema;
    assert.deepEqual([type, rest], ['object', {}], name);
    assert.ok(
      required.every((property) => property in properties),
      name,
    );
    for (const [property, schema] of Object.entries(properties)) {
      assert.match(property, /^[a-z_]+$/);
      assert.match(schema.type, /^(string|number|integer|boolean)$/, `${name}.${property}`);
      assert.equal(schema.maximum, undefined);
    }
    const harmless = annotations.destructiveHint === false && annotations.openWorldHint === false;
    assert.ok(annotations.readOnlyHint || harmless, name);
    if (name.startsWith('claim'))
      assert.ok(!annotations.readOnlyHint && !annotations.idempotentHint);
  }
});

test('unknown and null arguments are ignored, and bad ones are named', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const id = await sender.submit({ text: 'x' });
  await changingNothing(server, async () => {
    for (const [verb, args, name] of [
      ['claim_next', { lease_ttl_seconds: 0 }, /lease_ttl_seconds/],
      ['claim', { id, lease_ttl_seconds: 86_401 }, /lease_ttl_seconds/],
      ['claim_next', { wait_seconds: -1 }, /wait_seconds/],
      ['list_todos', { status: 'done' }, /status/],
      ['get_todo', { id, field: 'secret' }, /field/],
      ['complete', { id, lease_token: 'x' }, /reply/],
    ]) {
      assertToolError(await agent.attempt(verb, args), 'invalid', name);
    }
  });
  const loose = {
    queue: null,
    lease_ttl_seconds: null,
    wait_seconds: 9999,
    wait_for_previous: true,
  };
  const { lease } = await agent.claim(loose);
  await agent.call('heartbeat', { ...lease, ...loose, note: null });
  await agent.call('complete', { ...lease, ...loose, reply: '' });
});

test('an endpoint sees and uses exactly its verbs and queues', async (t) => {
  const { server, sender, agent } = await staffed(t);
  const outside = await sender.submit({ text: 'x', channel: 'secret' });
  const inside = await sender.submit({ text: 'x' });
  const narrow = await server.agent('narrow', '--queue', 'default', '--verb', 'get_todo');
  assert.deepEqual(agent.verbs, VERBS);
  assert.deepEqual(
    (await toolsOf(narrow)).map(({ name }) => name),
    ['get_todo'],
  );

  await changingNothing(server, async () => {
    const args = { lease_token: 'x', reply: 'x', error: 'x', text: 'x' };
    for (const verb of [...VERBS, 'dispatch'].filter((verb) => verb !== 'get_todo')) {
      assertToolError(
        await narrow.attempt(verb, { ...args, id: inside, queue: 'default' }),
        'forbidden',
      );
    }
    for (const verb of VERBS) {
      if (['list_todos', 'claim_next'].includes(verb)) {
        assertToolError(await agent.attempt(verb, { queue: 'secret' }), 'forbidden');
        continue;
      }
      for (const id of [outside, 'td_0', '']) {
        assertToolError(await agent.attempt(verb, { ...args, id }), 'not_found');
      }
    }
    assert.deepEqual(
      (await agent.call('list_todos')).todos.map(({ id }) => id),
      [inside],
    );
    const read = await speak(agent, MODERN, 'resources/read', {
      uri: 'switchboard://queues/secret',
    });
    assert.ok(read.json.error);
  });
});

test('the doorbell rings for granted queues when work becomes claimable', async (t) => {
  const server = await serve(t);
  const [sender, agent] = [
    await server.sender(),
    await server.agent('a', '--queue', 'a', '--queue', 'b'),
  ];
  const [a, b] = ['a', 'b'].map((queue) => `switchboard://queues/${queue}`);
  const { resources } = (await speak(agent, MODERN, 'resources/list')).json.result;
  assert.deepEqual(
    resources.map(({ uri }) => uri),
    [a, b],
  );
  await server.json('queue', 'pause', 'b');
  const bell = await listen(agent, ['a', 'b', 'secret']);
  await untilListening(server, agent);
  const rung = async (...expected) => {
    await until(() => bell.rings().length >= expected.length, 'a ring');
    assert.deepEqual(bell.rings(), expected);
  };

  for (const channel of ['secret', 'b', 'a']) await sender.submit({ text: 'x', channel });
  await rung(a);
  await agent.call('release', (await agent.claim()).lease);
  await rung(a, a);
  await server.json('queue', 'resume', 'b');
  await rung(a, a, b);
  assert.equal(bell.messages[0].method, 'notifications/subscriptions/acknowledged');
});

// A well-formed call is answered without rmcp's transport. A member that JSON-RPC does not define
// sends the same call through it.
for (const revision of REVISIONS) {
  test(`on ${revision} a tool call has one answer, whichever way it is served`, async (t) => {
    const { sender, agent } = await staffed(t);
    const id = await sender.submit({ text: 'é "quoted"\n' });
    const flaws = [
      () => {},
      ({ body }) => (body.id = 'text'),
      ({ body }) => (body.id = null),
      ({ body }) => (body.jsonrpc = '1.0'),
      ({ body }) => delete body.params.arguments,
      ({ body }) => (body.params.arguments = []),
      ({ body }) => (body.params._meta = { progressToken: 1 }),
      ({ body }) => delete body.params._meta?.['io.modelcontextprotocol/clientCapabilities'],
      ({ headers }) => delete headers['mcp-protocol-version'],
      ({ headers }) => (headers['mcp-protocol-version'] = MODERN),
      ({ headers }) => (headers['mcp-protocol-version'] = '2025-06-18'),
      ({ headers }) => (headers['mcp-protocol-version'] = '1999-01-01'),
      ({ headers }) => (headers['mcp-method'] = 'ping'),
      ({ headers }) => (headers['mcp-name'] = 'release'),
      ({ headers }) => (headers['mcp-session-id'] = 'left-over'),
    ];
    for (const name of ['get_todo', 'list_todos', 'complete', 'dispatch', 'no_such_tool']) {
      for (const flaw of flaws) {
        const { headers, body } = framed(revision, 'tools/call', { name, arguments: { id } });
        flaw({ headers, body });
        async function answerTo(body) {
          const answer = await request(agent.url, { token: agent.token, headers, body });
          return [answer.status, answer.headers.get('content-type'), answer.text];
        }
        const unusual = { ...body, comment: 'none' };
        assert.deepEqual(await answerTo(body), await answerTo(unusual), `${name}: ${flaw}`);
      }
    }
  });
}

test('whatever a client calls itself, its endpoint is the same after a restart', async (t) => {
  const server = await serve(t);
  for (const [index, name] of ['a\0b', '"\\u12', '[1, {', '🦀\n\u2028', 'null'].entries()) {
    const agent = await server.agent(`İΣ${index}`, '--queue', 'q');
    const clientInfo = { name, version: '' };
    await agent.rpc('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  }
  const before = await server.json('endpoint', 'list');
  assert.equal(before.filter(({ client }) => client).length, 5);
  await server.restart('SIGTERM');
  assert.deepEqual(await server.json('endpoint', 'list'), before);
});
