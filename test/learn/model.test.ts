// With a stand-in for the client. test/clients/model.test.ts runs the real ones.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { lessons, testScars } from '../../src/index.js';
import { converse } from '../support/history.js';
import { createRepo } from '../support/repo.js';
import { draftText } from './drafts.js';
import { answerWith, GOOD_ANSWER, GOOD_CHECK, UNCOMPILED_RULE } from './model-answers.js';
import { idsOf, learnIn } from './support.js';

const NO_CHECK = { drafts: [], reason: 'It needs judgement.' };
const sections = (count) => Array.from({ length: count }, (_, n) => `## Part ${n}\n\n${UNCOMPILED_RULE}`).join('\n');

const answersFile = (repo) => `${repo.home}/answers.json`;
const answerNext = (repo, answers) => repo.write({ [answersFile(repo)]: JSON.stringify(answers) });

/** The stand-in gives `answers` in turn, and then repeats the last. Null makes it fail. */
function withClient(answers, files = { 'AGENTS.md': UNCOMPILED_RULE }) {
  const repo = createRepo({ 'a.ts': '', ...files });
  const [program, asked] = [`${repo.home}/bin/claude`, `${repo.home}/asked.json`];
  repo.write({
    [asked]: '[]',
    [program]: `#!${process.execPath}
const fs = require('node:fs');
const asked = [...require(${JSON.stringify(asked)}), fs.readFileSync(0, 'utf8')];
fs.writeFileSync(${JSON.stringify(asked)}, JSON.stringify(asked));
const answer = require(${JSON.stringify(answersFile(repo))}).slice(0, asked.length).at(-1);
console.log(JSON.stringify(answer ? { structured_output: answer } : { result: 'Out of credit' }));
process.exitCode = answer ? 0 : 1;`,
  });
  answerNext(repo, answers);
  fs.chmodSync(program, 0o755);
  repo.env.PATH = [path.dirname(program), repo.env.PATH].join(path.delimiter);
  return {
    repo,
    ask: (options) => learnIn(repo, { model: 'claude-code', ...options }),
    questions: () => JSON.parse(repo.read(asked)),
  };
}

describe.skipIf(process.platform === 'win32')('--model', () => {
  test('is asked only when named, only about what is left open, and not again to apply', async () => {
    const { repo, ask, questions } = withClient([GOOD_ANSWER], {
      'AGENTS.md': `${sections(1)}\n## Tools\n\n- Never run \`tox\`.\n`,
    });
    expect([idsOf(await learnIn(repo)).length, questions()]).toEqual([1, []]);
    expect(idsOf(await ask())).toContain('secure-tokens');
    await ask({ apply: 'all' });
    await ask();
    expect(questions()).toEqual([expect.stringMatching(/^# Lesson rule-[\s\S]*Math\.random\(\)/)]);
    expect((await testScars(repo.options)).scars).toMatchObject([{ passed: true }, { passed: true }]);
  });

  test('a fix is asked about, and a draft that the real fix refutes goes back', async () => {
    const unrelated = answerWith('match:\n  text: polish', 'polish()', 'shine()');
    const { repo, ask, questions } = withClient([unrelated, GOOD_ANSWER], { 'a.ts': 'const token = Math.random();\n' });
    repo.commit('Fix guessable tokens', { 'a.ts': 'const token = secret;\nconst spare = 1;\n' });
    expect((await ask({ history: true })).proposals).toMatchObject([
      { id: 'secure-tokens', proof: { verdict: 'proven' } },
    ]);
    expect(questions()).toEqual([
      expect.stringContaining('-const token'),
      expect.stringContaining('silent on the real mistake'),
    ]);
  });

  test('it reads every prompt, and drafts for one that no cue finds', async () => {
    const { repo, ask, questions } = withClient([{ ids: [] }], {});
    converse(repo, 'one', [{ user: 'Save.' }, { bash: 'git push --tags' }, { user: 'The tags were private.' }]);
    const { id } = repo.json('lessons', '--prompts').conversations[0].prompts[1];
    const draft = {
      id: 'no-tags',
      file: draftText('level: block\nmatch:\n  command: git push --tags', 'sh', 'git push --tags', 'ls'),
    };
    answerNext(repo, [{ ids: [id] }, { drafts: [draft], reason: '' }]);
    expect((await ask()).proposals).toMatchObject([{ id: 'no-tags', level: 'block', source: 'transcript' }]);
    expect(questions()[0]).toContain(`${id} The tags were private.`);
  });

  test.each([
    ['a script', answerWith('match:\n  - text: token = Math\n  - script: ./check.mjs'), /script/],
    ['a check that misses its example', answerWith('match:\n  text: nothing'), /example/],
    ['broken YAML', answerWith('match: ['), /Line \d/],
    ['an answer of another form', { drafts: 3 }, /not of the given form/],
  ])('%s is declined after three tries', async (_, answer, reason) => {
    const { ask, questions } = withClient([answer]);
    expect(await ask()).toMatchObject({ proposals: [], declined: [{ reason: expect.stringMatching(reason) }] });
    expect(questions()).toHaveLength(3);
  });

  test('it cannot block code, make up evidence, or name a file elsewhere', async () => {
    const [{ file }] = answerWith(`level: block\nevidence: [{ quote: made up }]\n${GOOD_CHECK}`).drafts;
    const { ask } = withClient([{ drafts: [{ id: '../../escape', file }], reason: '' }]);
    const [proposal] = (await ask()).proposals;
    expect(proposal).toMatchObject({
      level: 'warn',
      file: '.scars/escape.md',
      markdown: expect.not.stringContaining('made up'),
    });
  });

  test("a made-up secret in its example stays, while the lesson's is masked", async () => {
    const [real, madeUp] = ['a', 'b'].map((letter) => `ghp_${letter.repeat(36)}`);
    const on = (good) => answerWith("match:\n  text: 'ghp_\\w{36}'", `use('${madeUp}');`, good);
    const files = { 'AGENTS.md': `- Keep tokens such as ${real} out of what others read.\n` };
    const { ask, questions } = withClient([on(''), on('use(token);')], files);
    expect((await ask()).proposals).toMatchObject([{ markdown: expect.stringContaining(madeUp) }]);
    expect(questions().map((question) => [question.includes(real), question.includes(madeUp)])).toEqual([
      [false, false],
      [false, true],
    ]);
  });

  test('a noisy draft goes back with what it flagged, and at last starts in shadow', async () => {
    const { repo, ask, questions } = withClient([GOOD_ANSWER]);
    for (let n = 0; n < 11; n++) repo.commit('Add', { [`${n}.ts`]: 'const token = Math.random();\n' });
    expect((await ask()).proposals).toMatchObject([{ level: 'shadow' }]);
    expect(questions().map((question) => /Narrow it[\s\S]*\d\.ts: /.test(question))).toEqual([false, true, true]);
  });

  test('it says first how many questions it will ask, and the next run goes on from there', async () => {
    const { repo, ask, questions } = withClient([NO_CHECK], { 'AGENTS.md': sections(3) });
    const plans = [];
    await ask({ limit: 2, onPlan: (plan) => plans.push(plan) < 0 });
    expect([plans, questions()]).toEqual([[{ open: 3, lessons: 2, questions: { least: 2, most: 6 } }], []]);
    expect(repo.run(['learn', '--model', 'claude-code', '--limit', '2']).stderr).toMatch(
      /2 of 3 open lessons.*2 to 6 questions/,
    );
    const counts = [];
    for (const _ of [1, 2]) counts.push(await ask().then(() => questions().length));
    expect(counts).toEqual([3, 3]);
    expect((await lessons(repo.options)).lessons[0]).toMatchObject({
      status: 'declined',
      reason: expect.stringContaining('judgement'),
    });
  });

  test('a lesson whose check was rejected is paid for again only with --again', async () => {
    const { ask, questions } = withClient([GOOD_ANSWER]);
    await ask({ reject: 'all' });
    expect([idsOf(await ask()), questions().length]).toEqual([[], 1]);
    expect(idsOf(await ask({ again: true }))).toHaveLength(1);
  });

  test("a client's failure is an error, unless a draft has been paid for, which is then not asked for again", async () => {
    await expect(withClient([null]).ask()).rejects.toThrow('claude failed: Out of credit');
    const { ask, questions } = withClient([GOOD_ANSWER, null, NO_CHECK], { 'AGENTS.md': sections(2) });
    expect(await ask()).toMatchObject({ proposals: [{ kind: 'check' }], problems: [{ file: '--model' }] });
    expect([idsOf(await ask()), questions().length]).toEqual([['secure-tokens'], 3]);
  });
});
