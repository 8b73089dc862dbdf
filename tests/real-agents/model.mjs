// A scripted model behind the three vendors' streaming APIs.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';

/** Each API's mark of a tool result in a request, and its events for one step of a script. */
const APIS = [
  {
    route: /^\/v1\/messages(\?|$)/,
    result: /"type":"tool_result"/g,
    events({ text, tool, input }, id) {
      const usage = { input_tokens: 1000, output_tokens: 100 };
      const message = { id, type: 'message', role: 'assistant', content: [], usage };
      const [content_block, delta] = tool
        ? [
            { type: 'tool_use', id, name: tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(input) },
          ]
        : [
            { type: 'text', text: '' },
            { type: 'text_delta', text },
          ];
      return [
        { type: 'message_start', message: { ...message, model: 'claude-sonnet-4-5' } },
        { type: 'content_block_start', index: 0, content_block },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage },
        { type: 'message_stop' },
      ];
    },
  },
  {
    route: /^\/v1\/responses/,
    result: /"type":"custom_tool_call_output"/g,
    events({ text, tool, input }, id) {
      const code = `text(await tools.${tool}(${JSON.stringify(input)}))`;
      const item = tool
        ? { type: 'custom_tool_call', call_id: id, name: 'exec', input: code }
        : { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text }] };
      return [
        { type: 'response.created', response: { id } },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id } },
      ];
    },
  },
  {
    route: /:streamGenerateContent/,
    result: /"functionResponse":/g,
    events({ text, tool, input }) {
      const parts = [tool ? { functionCall: { name: tool, args: input } } : { text }];
      return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }];
    },
  },
];

/**
 * `script` is the model's steps, each taken once the request holds the results of those before it.
 * A step is `{ text }`, `{ tool, input }`, `{ refusal }`, or a function of the request that gives one.
 */
export async function scriptedModel(t) {
  const model = { script: [], requests: [] };
  const server = createServer(async (request, response) => {
    const body = await readText(request);
    const api = APIS.find(({ route }) => route.test(request.url));
    if (!api) return response.writeHead(404).end();
    const id = `step_${model.requests.push(body)}`;
    const next = model.script[body.match(api.result)?.length ?? 0] ?? { text: 'Off script.' };
    const step = typeof next === 'function' ? next(body) : next;
    if (step.refusal) {
      const error = { type: 'invalid_request_error', code: 400, message: step.refusal };
      response.writeHead(400, { 'content-type': 'application/json' });
      return response.end(JSON.stringify({ type: 'error', error }));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of api.events(step, id)) {
      const name = event.type ? `event: ${event.type}\n` : '';
      response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close().closeAllConnections());
  return Object.assign(model, { url: `http://127.0.0.1:${server.address().port}` });
}

/** The lease token in a tool result of this request, however deeply that is quoted. */
export const leaseIn = (request) => request.match(/lease_token\\*": ?\\*"([\w-]+)/)?.[1];
