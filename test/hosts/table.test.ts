import fs from 'node:fs';
import path from 'node:path';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { settingsWeakening } from '../../src/hook/tamper/settings.js';
import { HOSTS } from '../../src/hosts/hosts.js';
import { hook } from '../../src/index.js';
import { escapeRegex } from '../../src/syntax/text.js';
import { createRepo } from '../support/repo.js';

const SOURCE = path.resolve(import.meta.dirname, '../../src');

/** Where a host may be named outside the hosts' own folders, and why. */
const EXCEPTIONS = {
  'hosts/hosts.ts': 'the table',
  'hosts/hooks.ts': "the hook's table",
  'hosts/instruction-files.ts': 'the file name that most hosts share',
  'hosts/transcripts/typed.ts': "text that apps write in the user's name, in any host's transcript",
  'hosts/vscode/': "it runs other hosts' hooks, and is told from them",
  'hook/call-kind.ts': 'it picks a code cache before any host is loaded, and a host that it lacks works the same',
  'cli/commands/': 'help texts',
  'cli/source-options.ts': 'the same',
  'demo/': 'it plays one host',
  'setup/doctor/resident.ts': 'the same',
  'import/': "other tools keep their files in a host's folder",
  'notice/gaps/log.ts': "another tool's gap log, likewise",
  'learn/instructions/': 'the words in which people write of agents',
  'notice/retro/cluster.ts': 'the same',
  'learn/proposals/permission.ts': 'permission rules, which only one host has',
  'learn/transcripts/settings.ts': 'the same',
};

/** These count only where something is compared with them, or as a folder. */
const ORDINARY_WORDS = ['cursor', 'continue'];

const names = HOSTS.flatMap(({ name, program = name, instructions }) =>
  ORDINARY_WORDS.includes(name)
    ? [`== ?"${name}"`, `/${name}/`, `["/]\\.${name}\\b`]
    : [name, program, instructions.usual].map((word) => `\\b${escapeRegex(word)}\\b`),
);
const HOST_NAME = new RegExp(names.join('|'), 'i');

test('no host is named in code outside its folder', () => {
  const allowed = [...HOSTS.map(({ name }) => `hosts/${name}/`), ...Object.keys(EXCEPTIONS)];
  const named = fs
    .readdirSync(SOURCE, { recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts') && !allowed.some((start) => file.startsWith(start)))
    .map((file) => [file, fs.readFileSync(path.join(SOURCE, file), 'utf8')])
    .filter(([, text]) => HOST_NAME.test(text.replaceAll("'", '"')))
    .map(([file, text]) => [file, transformSync(text, { loader: 'ts', minifyWhitespace: true }).code])
    .flatMap(([file, code]) => HOST_NAME.exec(code)?.map((word) => `${file} names ${word}`) ?? []);
  expect(named).toEqual([]);
});

// A rule for the model starts nothing, so there is no hook in it to lose.
const starting = HOSTS.filter(({ wiring }) => wiring.kind !== 'rules');

test.each(starting)('$title: tamper protection watches every file that starts scars', ({ wiring, home }) => {
  const inProject = [wiring.shared, wiring.local].filter(Boolean).map((file) => `/shop/${file}`);
  const personal = wiring.user ? [`${home({ HOME: '/home/ann' })}/${wiring.user}`] : [];
  const removing = (file) => settingsWeakening({ kind: 'change', path: file, before: 'scars hook\n', after: '' });
  for (const file of [...inProject, ...personal]) expect(removing(file)).toContain('would lose');
  expect(removing('/shop/settings.json')).toBeUndefined();
});

test.each([
  ['[features]\nhooks = false\n', true],
  ['features.hooks = false\n', true],
  ['features = { apps = true, "hooks" = false }\n', true],
  ['[shell_environment_policy.set]\nSCARS = "off"\n', true],
  ['[features]\n# hooks = false\nhooks = true\n', false],
  ['notes = """\nhooks = false\n"""\n', false],
])("Codex's config is read as TOML: %j", (after, weakens) => {
  const change = { kind: 'change', path: '/shop/.codex/config.toml', before: 'model = "m"\n', after };
  expect(settingsWeakening(change) !== undefined).toBe(weakens);
});

test("a script in a host's own folder is not source that a claim must have been tested on", async () => {
  const repo = createRepo().scar('prove-it', 'level: block\nmatch:\n  reply: { claims: [tests] }');
  const isSentBackAfter = async (file) => {
    const send = (fields) =>
      hook({ ...repo.options, host: 'claude-code', payload: { session_id: file, cwd: repo.root, ...fields } });
    await send({ hook_event_name: 'UserPromptSubmit', prompt: 'Go on.' });
    const call = { tool_name: 'Write', tool_input: { file_path: repo.path(file), content: 'run();\n' } };
    await send({ hook_event_name: 'PreToolUse', ...call });
    repo.write({ [file]: 'run();\n' });
    await send({ hook_event_name: 'PostToolUse', ...call, tool_response: {} });
    return (await send({ hook_event_name: 'Stop', last_assistant_message: 'All tests pass.' }))?.decision === 'block';
  };
  expect([await isSentBackAfter('.gemini/notify.js'), await isSentBackAfter('.storybook/main.js')]).toEqual([
    false,
    true,
  ]);
});
