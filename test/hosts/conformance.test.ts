import { expect, test } from 'vitest';
import { ADAPTERS, checkAdapter } from '../../dist/index.js';
import { REACTIONS } from './reactions.js';
import { SAMPLES } from './samples.js';

test.each(SAMPLES)('the %s adapter conforms, when %s calls', (name, sender, samples) => {
  expect(checkAdapter(ADAPTERS[name], { samples, react: REACTIONS[sender] })).toEqual([]);
});

test('every adapter has samples', () => {
  expect([...new Set(SAMPLES.map(([name]) => name))].sort()).toEqual(Object.keys(ADAPTERS).sort());
});

const { gemini } = ADAPTERS;
const samples = SAMPLES.find(([name]) => name === 'gemini')[2];

test.each([
  ['does not obey "deny"', { encode: ADAPTERS['claude-code'].encode }],
  ['does not obey "ask"', { canAsk: () => true }],
  ['context does not reach the agent', { canTell: () => true }],
  ['the effect "allow"', { encode: (answer, call) => ({ decision: 'allow', ...gemini.encode(answer, call) }) }],
  ['other than a ScarsError', { decode: (request) => request.payload.cwd.length && gemini.decode(request) }],
  ['counts as typed', { decode: (request) => ({ ...gemini.decode(request), typed: true }) }],
  ['"cwd" is not absolute', { decode: (request) => ({ ...gemini.decode(request), cwd: '.' }) }],
  ['"ok" is true, and not false', { decode: (request) => ({ ...gemini.decode(request), ok: true }) }],
])('a faulty adapter is caught: %s', (fault, change) => {
  expect(checkAdapter({ ...gemini, ...change }, { samples, react: REACTIONS.gemini }).join('\n')).toContain(fault);
});

test('an adapter cannot pass by having no samples', () => {
  expect(checkAdapter(gemini, { samples: [], react: REACTIONS.gemini })).toHaveLength(2);
});

const decode = (host, payload) => ADAPTERS[host].decode({ payload: { cwd: '/srv/app', ...payload }, env: {} });

test("the end of a compaction, and of a turn that the user stopped, is no turn's end", () => {
  expect(decode('claude-code', { hook_event_name: 'SubagentStop', agent_id: 'a', agent_type: '' })).toBeUndefined();
  expect(decode('cursor', { hook_event_name: 'stop', status: 'aborted' })).toBeUndefined();
});

test('a known tool with unknown arguments is reported, and an unknown tool is not', () => {
  const call = (tool_name) =>
    decode('cursor', { hook_event_name: 'preToolUse', tool_name, tool_input: { uri: 'a.ts' } });
  expect(() => call('Write')).toThrow('arguments of the Write tool');
  expect(call('Browse').actions).toEqual([{ kind: 'tool', name: 'Browse', input: { uri: 'a.ts' } }]);
});

test("Copilot's reply is read only from a transcript that has caught up", () => {
  const said = (content) => ({ type: 'assistant.message', data: { content } });
  const [start, end] = ['hook.start', 'hook.end'].map((type) => ({ type, data: { hookType: 'agentStop' } }));
  const read = (...events) =>
    ADAPTERS.copilot.lastReply(`cut"}\n${events.map((event) => JSON.stringify(event)).join('\n')}\n`);
  expect(read(said('Old'), start, end, said('New'), start)).toBe('New');
  expect([read(said('Old'), start, end), read(said('Running the tests.'))]).toEqual([undefined, undefined]);
});
