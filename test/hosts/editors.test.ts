// The two editors that run hooks and cannot be run in a test, played from their documentation.
import { expect, test } from 'vitest';
import { withAnswers } from '../../src/hosts/questions.js';
import { ADAPTERS, hook } from '../../src/index.js';
import { createRepo } from '../support/repo.js';

const NO_RELEASE = 'level: block\nmatch:\n  command: touch RELEASED';

function vscodeIn(repo) {
  const transcript_path = `${repo.home}/GitHub.copilot-chat/transcripts/s.jsonl`;
  const common = { session_id: 's', cwd: repo.root, timestamp: '2026-01-05T10:00:00.000Z', transcript_path };
  const send = (host, hook_event_name, fields) =>
    hook({ ...repo.options, host, payload: { ...common, hook_event_name, ...fields } });
  return { send, transcript_path };
}

test("VS Code is stopped through both hosts' files, and the call is logged once under its own name", async () => {
  const repo = createRepo().scar('no-release', NO_RELEASE);
  const { send } = vscodeIn(repo);
  const run = async (host, command) =>
    (await send(host, 'PreToolUse', { tool_name: 'run_in_terminal', tool_input: { command }, tool_use_id: command }))
      ?.hookSpecificOutput.permissionDecision;
  expect(await run('copilot', 'touch checked')).toBeUndefined();
  expect([await run('copilot', 'touch RELEASED'), await run('claude-code', 'touch RELEASED')]).toEqual([
    'deny',
    'deny',
  ]);
  expect(repo.json('log').fires.map(({ host }) => host)).toEqual(['vscode']);
});

test.each([
  ['qwen', 'ask_user_question', 'User has provided the following answers:\n\n**Push**: Yes'],
  ['copilot', 'vscode_askQuestions', '{"answers":{"Push":{"selected":["Yes"],"freeText":null,"skipped":false}}}'],
])("the answer to a question is read from %s's hook", (host, name, output) => {
  const input = { questions: [{ header: 'Push', question: 'Force it?' }] };
  const [{ answers }] = withAnswers(ADAPTERS[host], [{ kind: 'tool', name, input }], output);
  expect(answers).toEqual([{ question: 'Force it?', answer: 'Yes' }]);
});

test.each([
  ['All tests pass.', 'block'],
  ['I have not run the tests.', undefined],
])('VS Code ends its turn with "%s"', async (content, decision) => {
  const repo = createRepo().scar('prove-it', 'level: block\nmatch:\n  reply: { claims: [tests] }');
  const { send, transcript_path } = vscodeIn(repo);
  await send('copilot', 'UserPromptSubmit', { prompt: 'Go on.' });
  const call = { tool_name: 'create_file', tool_input: { filePath: repo.path('a.js'), content: 'run();\n' } };
  await send('copilot', 'PreToolUse', call);
  repo.write({
    'a.js': 'run();\n',
    [transcript_path]: `${JSON.stringify({ type: 'assistant.message', data: { content } })}\n`,
  });
  await send('copilot', 'PostToolUse', { ...call, tool_response: '' });
  expect((await send('copilot', 'Stop', {}))?.hookSpecificOutput?.decision).toBe(decision);
});

test.each(['cursor', 'claude-code'])(
  'through the %s hook, Cursor hears of a fault only after the call',
  async (host) => {
    const repo = createRepo({ '.scars/broken.md': '---\nlevel: [\n---\n' }).scar('no-release', NO_RELEASE);
    const common = { conversation_id: 's', cursor_version: '3.0.0', cwd: repo.root };
    const send = (hook_event_name, tool_name, tool_input) =>
      hook({ ...repo.options, host, payload: { ...common, hook_event_name, tool_name, tool_input } });
    for (const [tool, input, fault] of [
      ['Shell', { command: 'ls' }, 'broken.md'],
      ['Write', { uri: 'a.ts' }, 'arguments of the Write tool'],
    ]) {
      expect(await send('preToolUse', tool, input)).toBeUndefined();
      expect((await send('postToolUse', tool, input)).additional_context).toContain(fault);
    }
  },
);
