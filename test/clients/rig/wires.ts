// One reply, `{ text }` or `{ tool, input }`, in each model API's form. An `input` that is a string is a free-form tool's.

function stream(events, ending = '') {
  const frames = events.map(
    (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
  );
  return { type: 'text/event-stream', body: frames.join('') + ending };
}

const whole = (value) => ({ type: 'application/json', body: JSON.stringify(value) });

function anthropic({ text, tool, input }, id, request) {
  const block = tool ? { type: 'tool_use', id: `toolu_${id}`, name: tool, input } : { type: 'text', text };
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: request.model, content: [], usage };
  const ending = { stop_reason: tool ? 'tool_use' : 'end_turn' };
  if (!request.stream) return whole({ ...message, ...ending, content: [block] });
  const delta = tool ? { type: 'input_json_delta', partial_json: JSON.stringify(input) } : { type: 'text_delta', text };
  return stream([
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: { ...block, ...(tool ? { input: {} } : { text: '' }) } },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: ending, usage },
    { type: 'message_stop' },
  ]);
}

function responseItem({ text, tool, input }, id) {
  if (!tool) return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text, annotations: [] }] };
  const call = { call_id: `call_${id}`, name: tool };
  if (typeof input === 'string') return { ...call, type: 'custom_tool_call', input };
  return { ...call, type: 'function_call', arguments: JSON.stringify(input) };
}

function responses(reply, id, request) {
  const item = { id: `item_${id}`, status: 'completed', ...responseItem(reply, id) };
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  const response = {
    id: `resp_${id}`,
    object: 'response',
    model: request.model,
    status: 'completed',
    output: [item],
    usage,
  };
  if (!request.stream) return whole(response);
  return stream([
    { type: 'response.created', response: { ...response, status: 'in_progress', output: [] } },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response },
  ]);
}

function chat({ text, tool, input }, id, request) {
  const call = {
    index: 0,
    id: `call_${id}`,
    type: 'function',
    function: { name: tool, arguments: JSON.stringify(input) },
  };
  const message = { role: 'assistant', ...(tool ? { content: null, tool_calls: [call] } : { content: text }) };
  const ending = { index: 0, finish_reason: tool ? 'tool_calls' : 'stop' };
  const head = {
    id: `chat_${id}`,
    created: 0,
    model: request.model,
    usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
  };
  if (!request.stream) return whole({ ...head, object: 'chat.completion', choices: [{ ...ending, message }] });
  const chunks = [
    { index: 0, delta: message },
    { ...ending, delta: {} },
  ];
  return stream(
    chunks.map((choice) => ({ ...head, object: 'chat.completion.chunk', choices: [choice] })),
    'data: [DONE]\n\n',
  );
}

function gemini({ text, tool, input }) {
  const part = tool ? { functionCall: { name: tool, args: input } } : { text };
  return {
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: { totalTokenCount: 2 },
  };
}

/** By how the request's path ends. */
export const WIRES = {
  '/messages': anthropic,
  '/responses': responses,
  '/chat/completions': chat,
  ':generateContent': (reply) => whole(gemini(reply)),
  ':streamGenerateContent': (reply) => stream([gemini(reply)]),
};
