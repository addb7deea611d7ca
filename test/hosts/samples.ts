const cwd = '/srv/app';
const PATCH = '*** Begin Patch\n*** Delete File: a.ts\n*** End Patch\n';

const command = [{ kind: 'command', command: 'make' }];
const write = [{ kind: 'write', path: 'a.ts', content: '' }];
const edit = (...replacements) => [{ kind: 'edit', path: 'a.ts', replacements }];
const patch = [{ kind: 'patch', text: PATCH }];
const before = (actions, more) => ({ phase: 'before', actions, ...more });
const after = (ok, more) => ({ phase: 'after', ok, ...more });
const typed = (isTyped) => ({ phase: 'prompt', typed: isTyped });

const enveloped = (common) => (hook_event_name, fields, expected) => ({
  payload: { ...common, hook_event_name, ...fields },
  expected,
});
const sample = enveloped({ session_id: 's', cwd, transcript_path: '/t.jsonl' });
const tool = (tool_name, tool_input, more) => ({ tool_name, tool_input, ...more });
const bash = (tool_response) => tool('Bash', { command: 'make' }, { tool_response });

const claudeCode = [
  sample('SessionStart', { source: 'compact' }, { phase: 'start', source: 'compact' }),
  sample('SessionStart', { source: 'clear' }, { phase: 'start', source: 'startup' }),
  sample('SubagentStart', { agent_id: 'a' }, { phase: 'start', source: 'subagent', agent: 'a' }),
  sample('UserPromptSubmit', { prompt: 'What is a <task-notification>?' }, typed(true)),
  sample('UserPromptSubmit', { prompt: '<task-notification>push done</task-notification>' }, typed(false)),
  sample(
    'PreToolUse',
    tool('Bash', { command: 'make' }, { tool_use_id: 'c' }),
    before(command, { callId: 'c', sender: undefined }),
  ),
  { ...sample('PreToolUse', bash(), before(command, { sender: undefined })), env: { COPILOT_CLI: '1' } },
  sample(
    'PreToolUse',
    { ...tool('Write', { file_path: 'a.ts', content: '' }), cwd: 'c:\\app' },
    before(write, { cwd: 'C:/app' }),
  ),
  sample('PreToolUse', tool('Read', { file_path: '.env' }), before([{ kind: 'read', path: '.env' }])),
  sample(
    'PreToolUse',
    tool('MultiEdit', {
      file_path: 'a.ts',
      edits: [
        { old_string: 'a', new_string: '' },
        { old_string: 'b', new_string: 'c', replace_all: true },
      ],
    }),
    before(edit({ old: 'a', new: '' }, { old: 'b', new: 'c', all: true })),
  ),
  sample(
    'PreToolUse',
    tool('NotebookEdit', { notebook_path: 'n.ipynb', cell_id: '1', new_source: 'x', edit_mode: 'insert' }),
    before([{ kind: 'notebook', path: 'n.ipynb', cell: '1', source: 'x', mode: 'insert' }]),
  ),
  sample('PreToolUse', tool('Agent', {}), before([{ kind: 'tool', name: 'Agent', input: {}, subagent: true }])),
  sample('PostToolUse', bash({ stdout: 'built' }), after(true, { output: 'built' })),
  sample(
    'PostToolUse',
    bash({ stdout: '', backgroundTaskId: 'b', timedOutAfterMs: 9 }),
    after(undefined, { background: true }),
  ),
  sample('PostToolUseFailure', { ...bash(), error: 'Exit code 2' }, after(false, { output: 'Exit code 2' })),
  sample('Stop', { last_assistant_message: 'Done' }, { phase: 'stop', reply: 'Done', agent: undefined }),
  sample('SubagentStop', { agent_id: 'a', agent_type: 'Explore' }, { phase: 'stop', agent: 'a' }),
];

const codex = [
  sample('UserPromptSubmit', { prompt: 'Go' }, typed(true)),
  sample('PreToolUse', bash(), before(command)),
  sample('PreToolUse', tool('apply_patch', { command: PATCH }), before(patch)),
  sample('PostToolUse', bash('Error 2'), after(undefined, { output: 'Error 2' })),
  sample('Stop', { last_assistant_message: 'Done' }, { phase: 'stop', reply: 'Done' }),
];

const shell = (llmContent) => tool('run_shell_command', { command: 'make' }, { tool_response: { llmContent } });
const gemini = [
  sample('SessionStart', { source: 'resume' }, { phase: 'start', source: 'resume' }),
  sample('BeforeAgent', { prompt: 'Go' }, typed(true)),
  sample(
    'BeforeTool',
    tool('run_shell_command', { command: 'make', dir_path: 'lib' }),
    before([{ ...command[0], cwd: 'lib' }]),
  ),
  sample('BeforeTool', tool('replace', { file_path: 'a.ts', old_string: '', new_string: '' }), before(write)),
  sample(
    'BeforeTool',
    tool('replace', { file_path: 'a.ts', old_string: 'a', new_string: 'b', allow_multiple: true }),
    before(edit({ old: 'a', new: 'b', all: true })),
  ),
  sample('AfterTool', shell('Output: no rule\nExit Code: 2\nProcess Group PGID: 1'), after(false)),
  sample('AfterTool', shell('Output: prints Exit Code: 2 when it fails'), after(true)),
  sample('AfterAgent', { prompt_response: 'Done' }, { phase: 'stop', reply: 'Done' }),
];

const native = (event, fields, expected) => ({
  event,
  payload: { sessionId: 's', timestamp: 1, cwd, ...fields },
  expected,
});
const ran = (textResultForLlm) => ({
  toolName: 'bash',
  toolArgs: { command: 'make' },
  toolResult: { resultType: 'success', textResultForLlm },
});
const copilot = [
  native('userPromptSubmitted', { prompt: 'Go' }, typed(true)),
  native(
    'userPromptSubmitted',
    { prompt: 'Push', sessionId: 'a', agentId: 'a', parentAgentId: 's' },
    { phase: 'start', session: 's', agent: 'a' },
  ),
  native('preToolUse', { toolName: 'bash', toolArgs: '{"command":"make"}' }, before(command)),
  native('preToolUse', { toolName: 'create', toolArgs: { path: 'a.ts', file_text: '' } }, before(write)),
  native('preToolUse', { toolName: 'apply_patch', toolArgs: PATCH }, before(patch)),
  native('postToolUse', ran('<shellId: 0 completed with exit code 2>'), after(false)),
  native('postToolUse', ran('exit code 2>\n<shellId: 0 completed with exit code 0>'), after(true)),
  native('postToolUse', ran('<command started in background with shellId: 0>'), after(undefined, { background: true })),
  native('agentStop', { transcriptPath: '/t.jsonl' }, { phase: 'stop', transcript: '/t.jsonl' }),
];

const fromCopilot = (...args) => ({
  ...enveloped({ session_id: 's', cwd, timestamp: '2026-01-01' })(...args),
  env: { COPILOT_CLI: '1' },
});
const copilotInClaude = [
  fromCopilot('UserPromptSubmit', { prompt: 'Go' }, { ...typed(true), sender: 'copilot' }),
  fromCopilot('PreToolUse', bash(), before(command)),
  fromCopilot(
    'PreToolUse',
    tool('Edit', { path: 'a.ts', old_str: 'a', new_str: 'b' }),
    before(edit({ old: 'a', new: 'b' })),
  ),
  fromCopilot('PreToolUse', tool('Edit', PATCH), before(patch)),
  fromCopilot(
    'PostToolUse',
    { ...bash(), tool_result: { text_result_for_llm: '<shellId: 0 completed with exit code 1>' } },
    after(false),
  ),
  fromCopilot('Stop', { transcript_path: '/t.jsonl' }, { phase: 'stop', sender: 'copilot' }),
];

const fromCursor = enveloped({ conversation_id: 's', cursor_version: '2', cwd: '', workspace_roots: [cwd] });
const cursor = [
  fromCursor('beforeSubmitPrompt', { prompt: 'Go' }, typed(true)),
  fromCursor('preToolUse', tool('Shell', { command: 'make', cwd: '' }), before(command, { cwd })),
  fromCursor('beforeShellExecution', { command: 'make' }, before(command)),
  fromCursor('preToolUse', tool('Write', { path: 'a.ts', contents: '' }), before(write)),
  fromCursor(
    'postToolUse',
    tool('Shell', { command: 'make' }, { tool_output: '{"exitCode":2,"output":"no"}' }),
    after(false, { output: 'no' }),
  ),
  fromCursor('stop', { status: 'completed' }, { phase: 'stop' }),
];

const callback = (hook, input, output, expected) => ({
  payload: { hook, cwd, input: { sessionID: 's', ...input }, output },
  expected,
});
const opencode = [
  callback(
    'chat.message',
    {},
    { parts: [{ text: 'Go' }, { text: 'a file', synthetic: true }] },
    { ...typed(true), text: 'Go' },
  ),
  callback('tool.execute.before', { tool: 'bash' }, { args: { command: 'make' } }, before(command)),
  callback('tool.execute.before', { tool: 'apply_patch' }, { args: { patchText: PATCH } }, before(patch)),
  callback(
    'tool.execute.after',
    { tool: 'bash', args: { command: 'make' } },
    { output: '', metadata: { exit: 2 } },
    after(false),
  ),
  callback('event.session.idle', {}, {}, { phase: 'stop' }),
];

const timestamp = '2026-01-05T10:00:00.000Z';
const fromVsCode = enveloped({
  session_id: 's',
  cwd,
  timestamp,
  transcript_path: '/w/GitHub.copilot-chat/transcripts/s.jsonl',
});
const swap = { filePath: 'a.ts', oldString: 'a', newString: 'b' };
const vscode = [
  fromVsCode('SessionStart', { source: 'new' }, { phase: 'start', sender: 'vscode' }),
  fromVsCode('UserPromptSubmit', { prompt: 'Go' }, typed(true)),
  fromVsCode('PreToolUse', tool('run_in_terminal', { command: 'make', isBackground: false }), before(command)),
  fromVsCode(
    'PreToolUse',
    { ...tool('run_in_terminal', { command: 'make' }), cwd: 'c:\\app' },
    before([{ ...command[0], shell: 'powershell' }]),
  ),
  fromVsCode('PreToolUse', tool('create_file', { filePath: 'a.ts', content: '' }), before(write)),
  fromVsCode('PreToolUse', tool('replace_string_in_file', swap), before(edit({ old: 'a', new: 'b' }))),
  fromVsCode(
    'PreToolUse',
    tool('multi_replace_string_in_file', { replacements: [swap, swap] }),
    before(edit({ old: 'a', new: 'b' }, { old: 'a', new: 'b' })),
  ),
  fromVsCode('PreToolUse', tool('apply_patch', { input: PATCH }), before(patch)),
  {
    payload: {
      hookEventName: 'PreToolUse',
      sessionId: 's',
      cwd,
      timestamp,
      ...tool('read_file', { filePath: '.env' }),
    },
    expected: before([{ kind: 'read', path: '.env' }]),
  },
  fromVsCode(
    'PostToolUse',
    tool('run_in_terminal', { command: 'make' }, { tool_response: 'no\nCommand exited with code 2' }),
    after(false),
  ),
  fromVsCode('Stop', { stop_hook_active: false }, { phase: 'stop', sender: 'vscode' }),
  fromVsCode('SubagentStop', { agent_id: 'a' }, { phase: 'stop', agent: 'a' }),
];

const shellEnding = (code) => ({
  tool_response: { llmContent: `Output: x\nExit Code: 0\nError: (none)\nExit Code: ${code}\n` },
});
const qwen = [
  sample('SessionStart', { source: 'startup' }, { phase: 'start', source: 'startup' }),
  sample('UserPromptSubmit', { prompt: 'Go', submitted_prompt: 'Go' }, typed(true)),
  sample('PreToolUse', tool('run_shell_command', { command: 'make', is_background: false }), before(command)),
  sample('PreToolUse', tool('edit', { file_path: 'a.ts', old_string: '', new_string: '' }), before(write)),
  sample('PostToolUse', tool('run_shell_command', { command: 'make' }, shellEnding(0)), after(true)),
  sample('PostToolUse', tool('run_shell_command', { command: 'make' }, shellEnding(1)), after(false)),
  sample('Stop', { last_assistant_message: 'Done.' }, { phase: 'stop', reply: 'Done.' }),
];

const fromPi = (type, fields, expected) => ({ payload: { session: 's', cwd, event: { type, ...fields } }, expected });
const pi = [
  fromPi('session_start', { reason: 'fork' }, { phase: 'start', source: 'resume' }),
  fromPi('input', { text: 'Go', source: 'interactive' }, typed(true)),
  fromPi('input', { text: 'Go', source: 'extension' }, typed(false)),
  fromPi('tool_call', { toolName: 'bash', input: { command: 'make' } }, before(command)),
  fromPi(
    'tool_call',
    { toolName: 'edit', input: { path: '@a.ts', edits: [{ oldText: 'a', newText: 'b' }] } },
    before(edit({ old: 'a', new: 'b' })),
  ),
  fromPi('tool_result', { toolName: 'bash', input: { command: 'make' }, isError: true }, after(false)),
  fromPi('agent_before_settle', {}, { phase: 'stop' }),
];

/** The adapter, the host that sends the payloads, and the payloads. */
export const SAMPLES = [
  ['claude-code', 'claude-code', claudeCode],
  ['claude-code', 'copilot', copilotInClaude],
  ['claude-code', 'cursor', cursor],
  ['claude-code', 'vscode', vscode],
  ['copilot', 'vscode', vscode],
  ['qwen', 'qwen', qwen],
  ['pi', 'pi', pi],
  ['codex', 'codex', codex],
  ['gemini', 'gemini', gemini],
  ['copilot', 'copilot', copilot],
  ['cursor', 'cursor', cursor],
  ['opencode', 'opencode', opencode],
];
