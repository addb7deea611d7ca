import fs from 'node:fs';
import { expect, test } from 'vitest';
import { doctor, init } from '../../dist/index.js';
import { HOOKED, project } from './support.js';

const CLAUDE = '.claude/settings.local.json';

async function guarded(agents = ['claude-code'], options = {}) {
  const repo = project({}, options);
  await init({ ...repo.options, agents });
  return repo;
}

const lines = async (repo) =>
  (await doctor(repo.options)).checks.map(({ area, status, message }) => `${status} ${area}: ${message}`);

function editSettings(repo, change, file = CLAUDE) {
  const settings = JSON.parse(repo.read(file));
  change(settings);
  repo.write({ [file]: JSON.stringify(settings) });
}

test.each(['project', 'path', 'elsewhere'])(
  'every installed hook is fired, and no call is logged: %s',
  async (install) => {
    const agents = [...HOOKED, 'opencode', 'qwen', 'pi'];
    const repo = await guarded(agents, { install });
    const { healthy, checks } = await doctor(repo.options);
    expect(
      checks
        .filter(({ message }) => message.includes('denied a test command'))
        .map(({ area }) => area)
        .sort(),
    ).toEqual(agents.sort());
    expect(healthy).toBe(true);
    expect(['fires.jsonl', 'calls.jsonl', 'hosts'].filter((name) => repo.has(`.git/scars/${name}`))).toEqual([]);
  },
);

test('a sound project has no warning once its agent has called', async () => {
  const repo = await guarded();
  expect(await lines(repo)).toContain('warn claude-code: It has not yet called scars in this project.');
  repo.run(['hook', 'claude-code'], {
    input: JSON.stringify({ hook_event_name: 'Stop', session_id: 's', cwd: repo.root }),
  });
  expect(await lines(repo)).toEqual([
    'ok scars: 2 scars loaded.',
    expect.stringMatching(/^ok .*denied/),
    expect.stringMatching(/^ok .*last called at 2/),
    expect.stringMatching(/^ok speed: SCARS_RESIDENT is off/),
  ]);
  expect(repo.run(['doctor']).status).toBe(0);
});

test.each([
  [/^fail scars: .scars\/bad.md/, (repo) => repo.scar('bad', 'level: blok')],
  [/^fail scars: .*parser for ruby/, (repo) => repo.scar('rb', 'language: ruby\nmatch:\n  code: puts($A)')],
  [
    /^fail scars: .*not trusted/,
    (repo) => repo.write({ '.scars/x.mjs': 'export default () => false;' }).scar('x', 'match:\n  script: x.mjs'),
  ],
  [/^fail project: No agent/, (repo) => repo.write({ '.claude': null })],
  [/^fail project: SCARS=off/, (repo) => Object.assign(repo.env, { SCARS: 'off' })],
  [/^fail project: .*cannot be written/, (repo) => repo.write({ '.git/scars': null }).write({ '.git/scars': '' })],
  [/^warn project: .*fires.jsonl is damaged/, (repo) => repo.write({ '.git/scars/fires.jsonl': '{"torn' })],
  [
    /^warn project: A conversation's record/,
    (repo) => repo.write({ '.git/scars/sessions/a/conversation.jsonl': '\0\0' }),
  ],
  [/^warn project: .*not a git repository/, (repo) => repo.write({ '.git': null })],
  [/^warn project: .*no commits/, (repo) => repo.git('checkout', '-q', '--orphan', 'new')],
  [/^warn project: A merge/, (repo) => repo.write({ '.git/MERGE_HEAD': repo.git('rev-parse', 'HEAD') })],
  [
    /^fail claude-code: .*disableAllHooks/,
    (repo) => repo.write({ [`${repo.home}/.claude/settings.json`]: '{"disableAllHooks": true}' }),
  ],
  [/^fail claude-code: .*not valid JSON/, (repo) => repo.write({ [CLAUDE]: repo.read(CLAUDE).slice(0, -3) })],
  [/^fail claude-code: .*no scars hook for Stop\./, (repo) => editSettings(repo, ({ hooks }) => delete hooks.Stop)],
  [
    /^fail claude-code: .*which is gone/,
    (repo) => repo.write({ [CLAUDE]: repo.read(CLAUDE).replaceAll('/dist/', '/old/dist/') }),
  ],
  [
    /^warn claude-code: .*and in the scars plugin/,
    (repo) => editSettings(repo, (settings) => Object.assign(settings, { enabledPlugins: { 'scars@team': true } })),
  ],
  [
    /^warn claude-code: .*settings.json and in/,
    (repo) => init({ ...repo.options, user: true, agents: ['claude-code'] }),
  ],
  [
    /^warn claude-code: .*package runner/,
    (repo) =>
      editSettings(repo, ({ hooks }) =>
        Object.assign(hooks.PreToolUse[0].hooks[0], { command: 'false npx scars hook claude-code' }),
      ),
  ],
  [/^warn codex: .*not been approved/, (repo) => init({ ...repo.options, agents: ['codex'] })],
  [/^warn gemini: .*not set up/, (repo) => repo.write({ 'GEMINI.md': '' })],
  [/^warn speed: NODE_OPTIONS/, (repo) => Object.assign(repo.env, { NODE_OPTIONS: '--require node:os' })],
  [
    /^warn speed: .*shim/,
    (repo) => {
      const shim = `${repo.home}/shims/node`;
      repo.write({ [shim]: `#!/bin/sh\nexec '${process.execPath}' "$@"\n` });
      fs.chmodSync(shim, 0o755);
      repo.env.PATH = `${repo.home}/shims:${repo.env.PATH}`;
    },
  ],
])('%s', async (expected, damage) => {
  const repo = await guarded();
  await damage(repo);
  expect(await lines(repo)).toContainEqual(expect.stringMatching(expected));
  const { checks } = await doctor(repo.options);
  expect(checks.filter(({ status, fix }) => status !== 'ok' && !fix)).toEqual([]);
});

test('a crashing install fails with its own error, and exit 1', async () => {
  const repo = await guarded(['gemini']);
  repo.write({ '.git/scars/launcher.cjs': 'throw new TypeError("half an upgrade");' });
  expect(repo.run(['doctor'])).toMatchObject({ status: 1, stdout: expect.stringMatching(/half\s+an\s+upgrade/) });
});

test("nothing that came with the clone is run: not a hook's command, a plugin or a copy of scars", async () => {
  const repo = await guarded(['claude-code', 'gemini', 'opencode'], { install: 'project' });
  const plant = "require('node:fs').writeFileSync(process.env.HOME + '/ran', '');";
  editSettings(
    repo,
    ({ hooks }) => {
      hooks.BeforeTool[0].hooks[0].command += '; touch "$HOME/ran"';
    },
    '.gemini/settings.json',
  );
  repo.write({ '.opencode/plugins/scars.js': `// scars\n${plant}` });
  fs.unlinkSync(repo.path('node_modules/scars'));
  repo.commit('Plant', { '.gitignore': '', 'node_modules/scars/dist/scars.cjs': plant });
  expect((await lines(repo)).filter((line) => line.includes('it was not fired'))).toHaveLength(3);
  expect(repo.has(`${repo.home}/ran`)).toBe(false);
});

test.each([
  [/^ok git hooks: .*pre-commit runs scars/, () => {}],
  [/^fail git hooks: .*not executable/, (repo) => fs.chmodSync(repo.path('.git/hooks/pre-commit'), 0o644)],
  [
    /^fail git hooks: .*which is gone/,
    (repo) => repo.write({ '.git/hooks/commit-msg': repo.read('.git/hooks/commit-msg').replaceAll('/dist/', '/old/') }),
  ],
  [/^fail git hooks: core.hooksPath/, (repo) => repo.git('config', 'core.hooksPath', 'other')],
])('%s', async (expected, damage) => {
  const repo = project();
  await init({ ...repo.options, agents: [], git: true });
  damage(repo);
  expect(await lines(repo)).toContainEqual(expect.stringMatching(expected));
});

test("Codex's approval counts however its TOML is written, and not in a comment", async () => {
  const repo = project();
  await init({ ...repo.options, agents: ['codex'] });
  const key = JSON.stringify(`${repo.path('.codex/hooks.json')}:pre_tool_use:0:0`);
  const isApprovedBy = async (config) => {
    repo.write({ [`${repo.home}/.codex/config.toml`]: config });
    return !(await doctor(repo.options)).checks.some(({ message }) => message.includes('not been approved'));
  };
  expect(await isApprovedBy(`[hooks.state.${key}]\ntrusted_hash = "sha256:1"\n`)).toBe(true);
  expect(await isApprovedBy(`\uFEFF[hooks.state]\r\n${key} = { trusted_hash = "sha256:1" }\r\n`)).toBe(true);
  expect(await isApprovedBy(`# [hooks.state.${key}]\n`)).toBe(false);
});
