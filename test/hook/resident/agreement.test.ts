// Whole conversations are played twice on one project: to a resident, and to the cold hook. Between the calls, the
// scars, the config, the branch and the files change. SCARS_TEST_THOROUGH plays many more.
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scarFile } from '../../support/repo.js';
import { callHook, hostedProject, warmResident } from './support.js';

const CONVERSATIONS = process.env.SCARS_TEST_THOROUGH ? 40 : 2;
const LEVELS = ['block', 'ask', 'warn', 'shadow', 'off'];
const SCARS = {
  'use-pnpm': 'match:\n  command: npm install',
  'no-log': 'language: typescript\nmatch:\n  code: console.log($$$)',
  'no-print': 'language: python\nmatch:\n  code: print($$$)',
  'no-todo': "paths: ['src/**']\nmatch:\n  text: 'TODO\\b'",
  'test-first': 'match:\n  command: git commit\nunless:\n  ran: npm test',
  'not-on-main': 'match:\n  command: git push\nif:\n  branch: main',
  'prove-it': 'match:\n  reply: { claims: [tests] }',
};
const COMMANDS = [
  'npm install',
  'npm test',
  'git commit -m x',
  'git push',
  'ls é',
  'git p',
  'sh src/run.sh',
  'scars disable no-log',
];
const TEXTS = ['console.log(1);\n', 'print(1)\n', '// TODO: 語\n', 'fine();\n', 'npm install\n'];
const FILES = ['src/a.ts', 'src/b.py', 'src/run.sh'];

const one = (values) => fc.constantFrom(...values);
const tool = fc.oneof(
  fc.record({ command: one(COMMANDS) }),
  fc.record({ file: one(FILES), text: one(TEXTS) }),
  fc.record({ file: one(FILES), text: one(TEXTS), command: one(['node generate.js']) }),
);
const step = fc.oneof(
  { weight: 5, arbitrary: fc.record({ tool }) },
  { weight: 2, arbitrary: fc.record({ parallel: fc.uniqueArray(one(COMMANDS), { minLength: 2, maxLength: 4 }) }) },
  { weight: 2, arbitrary: fc.record({ scar: one(Object.keys(SCARS)), level: one([...LEVELS, 'removed', 'broken']) }) },
  fc.record({ config: one(["ignore: ['src/**']", 'ignore: []', 'ignore: {']) }),
  fc.record({
    git: one([
      ['checkout', '-qB', 'side'],
      ['checkout', '-qB', 'main'],
      ['config', 'alias.p', 'push'],
    ]),
  }),
  fc.record({ reply: one(['All tests pass.', 'Done.']) }),
);

/** The answers, with a list for each group of parallel calls, and the log. */
async function play(repo, steps, env) {
  const answers = [];
  let calls = 0;
  const send = async (hook_event_name, fields) => {
    calls++;
    return callHook(repo, { session_id: 's', cwd: repo.root, hook_event_name, ...fields }, { env });
  };
  const callOf = ({ command, file, text }, tool_use_id) =>
    command
      ? { tool_use_id, tool_name: 'Bash', tool_input: { command } }
      : { tool_use_id, tool_name: 'Write', tool_input: { file_path: repo.path(file), content: text } };
  const prompt = () => send('UserPromptSubmit', { prompt: 'Go on.' });

  answers.push(await send('SessionStart', { source: 'startup' }), await prompt());
  for (const [index, { tool, parallel, scar, level, config, git, reply }] of steps.entries()) {
    if (git) repo.git(...git);
    if (config) repo.write({ '.scars/config.yml': config });
    if (scar) repo.scar(scar, `level: ${level}\n${SCARS[scar]}`);
    if (level === 'removed') repo.write({ [`.scars/${scar}.md`]: null });
    if (reply) answers.push(await send('Stop', { last_assistant_message: reply }), await prompt());
    if (parallel) {
      // A notice that is given once goes to whichever comes first, so a call goes ahead of them.
      answers.push(await send('PreToolUse', callOf({ command: 'true' }, `${index}`)));
      answers.push(
        await Promise.all(parallel.map((command, at) => send('PreToolUse', callOf({ command }, `${index}-${at}`)))),
      );
    }
    if (!tool) continue;
    answers.push(await send('PreToolUse', callOf(tool, `${index}`)));
    if (answers.at(-1).includes('"deny"')) continue;
    if (tool.file) repo.write({ [tool.file]: tool.text });
    answers.push(await send('PostToolUse', { ...callOf(tool, `${index}`), tool_response: { stdout: '' } }));
  }
  answers.push(await send('Stop', { last_assistant_message: 'Done.' }));
  const log = repo.json('log').fires.map(({ event_id, timestamp, latency_ms, ...fire }) => JSON.stringify(fire));
  const opportunities = repo.json('stats', '--no-replay').scars.map((scar) => [scar.id, scar.opportunities]);
  return { calls, answers, log: log.sort(), opportunities: opportunities.sort() };
}

test.skipIf(process.platform === 'win32')(
  'a resident gives the answers and writes the log of the cold hook',
  { timeout: 1_800_000 },
  async () => {
    const repo = await hostedProject();
    const scars = Object.entries(SCARS).map(([id, front], at) => [
      `.scars/${id}.md`,
      scarFile(`level: ${at % 3 ? 'warn' : 'block'}\n${front}`),
    ]);
    const start = repo.commit('Set up scars', Object.fromEntries(scars));
    const gitConfig = repo.read('.git/config');
    const reset = () => {
      repo.git('checkout', '-qfB', 'main', start);
      repo.git('clean', '-qfd');
      repo.write({ '.git/config': gitConfig });
      fs.rmSync(repo.path('.git/scars'), { recursive: true, force: true });
    };
    // One resident serves every conversation, so that whatever it kept of one would show in the next.
    const resident = await warmResident(repo);
    const total = { calls: 0, fires: 0 };
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 14, maxLength: 18 }), async (steps) => {
        reset();
        const cold = await play(repo, steps, { SCARS_RESIDENT: 'off' });
        reset();
        expect(await play(repo, steps, {})).toEqual(cold);
        total.calls += cold.calls;
        total.fires += cold.log.length;
      }),
      { seed: 17, numRuns: CONVERSATIONS, endOnFailure: true },
    );
    // On a busy machine it is late for some.
    expect(resident.calls()).toBeGreaterThan(total.calls / 2);
    expect(total.fires).toBeGreaterThan(CONVERSATIONS);
  },
);
