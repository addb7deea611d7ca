// The hook as `scars init` installs it, as a whole process, with its resident and without. A peer (hookify,
// cc-safety-net, fscars) is a command that reads a Claude Code payload, and has changed into a project with its own rules.
// --peer "release=COMMAND" starts the program of release 0.1, which gets the same scars.
import fs from 'node:fs';
import path from 'node:path';
import { hundredScars, pythonFile, typescriptFile } from '../samples.mjs';

const BUDGETS = { resident: { command: 0.3, write: 0.45 }, cold: { command: 1.7, write: 2 }, megabytes: 80 };
const PEERS = ['hookify', 'cc-safety-net', 'fscars'];
/** Enough calls for V8's code cache to have met each path. */
const WARM_UPS = 10;

const OPENCODE_SCRIPT = /THROUGH_RESIDENT =\s*'(.*)';/.exec(
  fs.readFileSync(new URL('../../integrations/connect.js', import.meta.url), 'utf8'),
)[1];

const SESSION = /("(?:session_?id|conversation_id)":")s/gi;

let calls = 0;
const claudeStyle = (event, tool) => (cwd, fields) => ({
  session_id: 's',
  cwd,
  hook_event_name: event,
  tool_use_id: `call-${calls++}`,
  ...tool,
  ...fields,
});
const patch = (file, text) =>
  `*** Begin Patch\n*** Add File: ${file}\n${text.replace(/^(?=.|\n)/gm, '+')}*** End Patch\n`;
const before = claudeStyle('PreToolUse');

/** For each host: where its command is registered, and its payloads. */
export const HOSTS = {
  'claude-code': {
    installed: ['.claude/settings.json', ({ hooks }) => hooks.PreToolUse[0].hooks[0].command],
    command: (cwd, command) => before(cwd, { tool_name: 'Bash', tool_input: { command } }),
    write: (cwd, file, content) =>
      before(cwd, { tool_name: 'Write', tool_input: { file_path: path.join(cwd, file), content } }),
  },
  codex: {
    installed: ['.codex/hooks.json', ({ hooks }) => hooks.PreToolUse[0].hooks[0].command],
    command: (cwd, command) => before(cwd, { tool_name: 'Bash', tool_input: { command } }),
    write: (cwd, file, content) =>
      before(cwd, { tool_name: 'apply_patch', tool_input: { command: patch(file, content) } }),
  },
  gemini: {
    installed: ['.gemini/settings.json', ({ hooks }) => hooks.BeforeTool[0].hooks[0].command],
    command: (cwd, command) =>
      claudeStyle('BeforeTool')(cwd, { tool_name: 'run_shell_command', tool_input: { command } }),
    write: (cwd, file_path, content) =>
      claudeStyle('BeforeTool')(cwd, { tool_name: 'write_file', tool_input: { file_path, content } }),
  },
  copilot: {
    installed: ['.github/hooks/scars.json', ({ hooks }) => hooks.preToolUse[0].bash],
    command: (cwd, command) => ({ sessionId: 's', cwd, toolName: 'bash', toolArgs: { command } }),
    write: (cwd, file, file_text) => ({ sessionId: 's', cwd, toolName: 'create', toolArgs: { path: file, file_text } }),
  },
  cursor: {
    installed: ['.cursor/hooks.json', ({ hooks }) => hooks.preToolUse[0].command],
    command: (cwd, command) =>
      claudeStyle('preToolUse')(cwd, { conversation_id: 's', tool_name: 'Shell', tool_input: { command } }),
    write: (cwd, file_path, content) =>
      claudeStyle('preToolUse')(cwd, { conversation_id: 's', tool_name: 'Write', tool_input: { file_path, content } }),
  },
  // Its plugin starts the shell itself.
  opencode: {
    command: (directory, command) => ({
      hook: 'tool.execute.before',
      directory,
      input: { tool: 'bash', sessionID: 's', callID: `c${calls++}` },
      output: { args: { command } },
    }),
    write: (directory, filePath, content) => ({
      hook: 'tool.execute.before',
      directory,
      input: { tool: 'write', sessionID: 's', callID: `c${calls++}` },
      output: { args: { filePath, content } },
    }),
  },
};

/** A project with scars in its node_modules, set up for every host. */
export function guardedProject(bench, name, files = {}, scars = hundredScars()) {
  const root = bench.repository(name, { ...scars, ...files });
  fs.mkdirSync(path.join(root, 'node_modules'));
  fs.symlinkSync(path.resolve(import.meta.dirname, '../..'), path.join(root, 'node_modules/scars'));
  bench.run({ command: bench.scars('init', '--yes', '--agent', Object.keys(HOSTS).join(',')), cwd: root });
  bench.git(root, 'add', '-A');
  bench.git(root, 'commit', '-q', '-m', 'Set up scars');
  return root;
}

/** With the resident off. */
export function hookCase(bench, root, host, payload, expect = /^\s*(?:\{\})?\s*$/, session = 's') {
  const [file, commandIn] = HOSTS[host].installed ?? [];
  const command = file
    ? commandIn(JSON.parse(fs.readFileSync(path.join(root, file), 'utf8')))
    : [
        'sh',
        '-c',
        OPENCODE_SCRIPT,
        'sh',
        ...bench.scars('hook', host).with(1, `${root}/node_modules/scars/dist/scars.cjs`),
      ];
  return {
    command,
    cwd: root,
    env: { CLAUDE_PROJECT_DIR: root, GEMINI_PROJECT_DIR: root, SCARS_RESIDENT: 'off' },
    input: () => JSON.stringify(payload()).replace(SESSION, `$1${session}`),
    expect,
  };
}

export const withResident = (benchCase, env) => ({
  ...benchCase,
  env: { ...benchCase.env, SCARS_RESIDENT: undefined, ...env },
});

/** No two calls are the same, so that nothing is answered from memory. Each case is a conversation of its own. */
export function beforeToolCases(bench, root, host) {
  const { command, write } = HOSTS[host];
  const denied = /rule-\d+/;
  const kinds = {
    'a command that passes': [() => command(root, `git status --short && npm test 2>&1 | tee test-${calls}.log`)],
    'a command that is denied': [() => command(root, `cd src && npm install zod@${calls}`), denied],
    'a 200-line TypeScript write': [
      () => write(root, 'src/a.ts', `${typescriptFile(200, calls)}console.log(1);\n`),
      denied,
    ],
    'a 200-line Python write': [() => write(root, 'src/a.py', `${pythonFile(200, calls)}print(1)\n`), denied],
  };
  return Object.fromEntries(
    Object.entries(kinds).map(([kind, [payload, expect]], index) => [
      `${host}: ${kind}`,
      hookCase(bench, root, host, payload, expect, `${host}-${index}`),
    ]),
  );
}

/** Claude Code's cases for the release, in a project of its own: two builds would replace each other's caches. */
export function releaseCases(bench, root) {
  if (!bench.peers.release) return {};
  const copy = `${root}-released`;
  bench.git(bench.scratch, 'clone', '-q', root, copy);
  fs.cpSync(path.join(root, '.scars'), path.join(copy, '.scars'), { recursive: true });
  fs.rmSync(path.join(copy, '.scars/config.yml'), { force: true });
  const command = `${bench.peers.release} hook claude-code`;
  return Object.fromEntries(
    Object.entries(beforeToolCases(bench, copy, 'claude-code')).map(([name, each]) => [
      name.replace('claude-code', 'peer release'),
      { ...each, command },
    ]),
  );
}

export function reportAgainstNode(bench, times, suffix = '') {
  for (const [name, ms] of Object.entries(times).filter(([name]) => name !== 'node')) {
    const budgets = name.startsWith('resident') ? BUDGETS.resident : BUDGETS.cold;
    const atMost = name.startsWith('peer') ? undefined : name.includes('command') ? budgets.command : budgets.write;
    bench.report(`${name}${suffix} / node -e 0`, ms / times.node, {
      atMost,
      detail: `${ms.toFixed(1)} ms / ${times.node.toFixed(0)} ms`,
    });
  }
}

export default async function hookSuite(bench) {
  const root = guardedProject(bench, 'app', { 'src/index.ts': '' });
  const cases = Object.assign({}, ...Object.keys(HOSTS).map((host) => beforeToolCases(bench, root, host)));
  for (const [name, cold] of Object.entries(cases)) cases[`resident, ${name}`] = withResident(cold);
  for (const peer of PEERS.filter((name) => bench.peers[name])) {
    for (const [name, { input }] of Object.entries(beforeToolCases(bench, root, 'claude-code'))) {
      cases[name.replace('claude-code', `peer ${peer}`)] = { command: bench.peers[peer], input, expect: /^/ };
    }
  }
  Object.assign(cases, releaseCases(bench, root));
  reportAgainstNode(bench, bench.interleave({ node: bench.bareNode, ...cases }, { warmUps: WARM_UPS }));
  const megabytes = bench.peakMegabytes(cases['claude-code: a 200-line Python write']);
  bench.report('memory for the Python write', megabytes, { unit: 'MB', atMost: BUDGETS.megabytes });
}
