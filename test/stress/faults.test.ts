// Each kind of write, cut short by a kill or by a full disk. SCARS_TEST_THOROUGH tries every point, and not a few.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { init, listScars, log } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo } from '../support/repo.js';
import { filesIn } from './support.js';

const POINTS = process.env.SCARS_TEST_THOROUGH ? Infinity : 3;
const PRELOAD = `--require ${JSON.stringify(path.join(import.meta.dirname, 'fault.cjs'))}`;
const NOT_THE_USERS = /^\.git\/(?!hooks$|hooks\/pre-commit)|\.tmp(?:-|$)/;

async function usedProject({ installed }) {
  const repo = createRepo({
    '.claude/settings.json': '{\n  "model": "opus"\n}\n',
    '.claude/lessons.md': '## Hard Rules\n- Keep amounts in cents.\n',
    '.scars/gaps.md': '# Gaps\n\n- [2026-03-12] test → ci: A refund had no test\n',
    'review_scars.jsonl': '{"id":"rscar_1","what_missed":"A raw query","pattern":"raw_query"}\n',
    'AGENTS.md': '- Never run `git stash`.\n',
  });
  const evidence = 'evidence:\n  - { source: ci, ref: run 1 }\n  - { source: pr, ref: "#2" }';
  repo.scar('no-sudo', `level: block # agreed\nmatch:\n  command: sudo\n${evidence}`);
  fs.writeFileSync(repo.path('.git/hooks/pre-commit'), '#!/bin/sh\nmake lint\n', { mode: 0o755 });
  if (installed) await init({ ...repo.options, agents: ['claude-code'], git: true });
  await (await startAgent(repo)).run('sudo ls');
  return repo;
}

/** Times and ids differ from run to run. */
const usersFiles = (repo) =>
  Object.fromEntries(
    Object.entries(filesIn(repo.root, NOT_THE_USERS)).map(([name, text]) => [
      name,
      text.replace(/\d{10,}|T[\d:.]+/g, ''),
    ]),
  );

const sudo = (repo) =>
  JSON.stringify({
    session_id: 'next',
    cwd: repo.root,
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'sudo reboot' },
  });

describe.each([
  ['init', 'init --yes --agent claude-code --git'],
  ['uninstall', 'uninstall --yes', { installed: true }],
  ['disable', 'disable no-sudo'],
  ['add', 'add no-verify'],
  ['learn', 'learn --instructions --apply all'],
  ['import', 'import --yes'],
  ['gap', 'gap test production Totals'],
  ['record-miss', 'record-miss --what-missed Eval --pattern eval --scar-file review_scars.jsonl'],
  ['promote', 'promote --apply all'],
  ['audit', 'audit', { onlyState: true }],
  ['the hook', 'hook claude-code', { onlyState: true }],
])('%s', (_, command, { installed = false, onlyState = false } = {}) => {
  const runIn = (repo, env) =>
    repo.run(command.split(' '), { input: sudo(repo), env: { NODE_OPTIONS: PRELOAD, ...env } });

  // One undisturbed run shows what the command changes, and how many writes that takes.
  const undisturbed = {};
  beforeAll(async () => {
    const repo = await usedProject({ installed });
    const saved = repo.path('../saved');
    fs.cpSync(repo.root, saved, { recursive: true });
    const before = usersFiles(repo);
    expect(runIn(repo, { FAULT_AT: 'Infinity', FAULT_COUNT: repo.path('../count') })).toMatchObject({ status: 0 });
    Object.assign(undisturbed, { repo, saved, before, after: usersFiles(repo), writes: Number(repo.read('../count')) });
  });

  test.each(['kill', 'full'])('leaves each file whole after: %s', async (fault) => {
    const { repo, saved, before, after, writes } = undisturbed;
    expect(JSON.stringify(after) === JSON.stringify(before)).toBe(onlyState);
    expect(writes).toBeGreaterThan(0);
    for (let at = writes; at > 0; at -= Math.max(1, Math.floor(writes / POINTS))) {
      fs.rmSync(repo.root, { recursive: true });
      fs.cpSync(saved, repo.root, { recursive: true });
      const { status, stdout, stderr } = runIn(repo, { FAULT: fault, FAULT_AT: String(at) });
      const now = usersFiles(repo);
      const damaged = Object.keys({ ...before, ...now }).filter(
        (name) => now[name] !== before[name] && now[name] !== after[name],
      );
      expect(damaged, `at write ${at}`).toEqual([]);
      expect((await listScars(repo.options)).problems).toEqual([]);
      expect((await log(repo.options)).fires.map((fire) => fire.trigger_match)).toContain('sudo ls');
      if (fault === 'kill') continue;
      if (command.startsWith('hook')) expect([status, stdout]).toEqual([0, expect.stringContaining('"deny"')]);
      else if (status === 0) expect(now).toEqual(after);
      else
        expect([status, stdout + stderr]).toEqual([2, expect.stringMatching(/^(?![\s\S]*\n +at )[\s\S]*free space/)]);
    }
  });
});
