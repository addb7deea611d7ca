// With a stand-in for the client. test/clients/model.test.ts runs the real ones.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { testScars } from '../../src/index.js';
import { createRepo } from '../support/repo.js';
import { GOOD_ANSWER, UNCOMPILED_RULE } from './model-answers.js';
import { idsOf, learnIn } from './support.js';

const NO_CHECK = { ...GOOD_ANSWER, checkable: false, reason: 'It needs judgement.' };
const withCheck = (check) => ({ ...GOOD_ANSWER, check });

/** The stand-in gives `answers` in turn, and then repeats the last. Null makes it fail. */
function withClient(answers, files = { 'AGENTS.md': UNCOMPILED_RULE }) {
  const repo = createRepo(files);
  const [program, asked] = [`${repo.home}/bin/claude`, `${repo.home}/asked.json`];
  repo.write({
    [asked]: '[]',
    [program]: `#!${process.execPath}
const fs = require('node:fs');
const asked = [...require(${JSON.stringify(asked)}), fs.readFileSync(0, 'utf8')];
fs.writeFileSync(${JSON.stringify(asked)}, JSON.stringify(asked));
const answer = ${JSON.stringify(answers)}.slice(0, asked.length).at(-1);
console.log(JSON.stringify(answer ? { structured_output: answer } : { result: 'Out of credit' }));
process.exitCode = answer ? 0 : 1;`,
  });
  fs.chmodSync(program, 0o755);
  repo.env.PATH = [path.dirname(program), repo.env.PATH].join(path.delimiter);
  return {
    repo,
    ask: (options) => learnIn(repo, { model: 'claude-code', ...options }),
    questions: () => JSON.parse(repo.read(asked)),
  };
}

describe.skipIf(process.platform === 'win32')('--model', () => {
  test('is asked only when named, only about what was declined, and not again to apply', async () => {
    const { repo, ask, questions } = withClient([GOOD_ANSWER], {
      'AGENTS.md': `${UNCOMPILED_RULE}- Never run \`tox\`.\n`,
    });
    expect([idsOf(await learnIn(repo)).length, questions()]).toEqual([1, []]);
    expect(idsOf(await ask())).toContain('tokens-need-a-secure-source');
    await ask({ apply: 'all' });
    await ask();
    expect(questions()).toEqual([expect.stringContaining('Math.random()')]);
    expect((await testScars(repo.options)).scars).toMatchObject([{ passed: true }, { passed: true }]);
  });

  test('a failed proof is fed back', async () => {
    const { ask, questions } = withClient([withCheck('match:\n  text: Math.random'), GOOD_ANSWER]);
    expect(idsOf(await ask())).toHaveLength(1);
    expect(questions()[1]).toMatch(/not accepted[\s\S]*jitter/);
  });

  test.each([
    ['a script', withCheck('match:\n  script: ./check.mjs'), /script/],
    ['a script among other triggers', withCheck('match:\n  - text: token = Math\n  - script: ./check.mjs'), /script/],
    ['a check that misses its example', withCheck('match:\n  text: nothing'), /example/],
    ['no near miss', { ...GOOD_ANSWER, examples: GOOD_ANSWER.examples.slice(0, 1) }, /no good example/],
    ['broken YAML', withCheck('match: [\n'), /not valid YAML/],
    ['an answer of another form', { title: 3 }, /not JSON of the given form/],
  ])('%s is declined after three tries', async (_, answer, reason) => {
    const { ask, questions } = withClient([answer]);
    expect(await ask()).toMatchObject({ proposals: [], declined: [{ reason: expect.stringMatching(reason) }] });
    expect(questions()).toHaveLength(3);
  });

  test('it cannot set the level, or add a section through its words', async () => {
    const check = `level: block\nevidence: [{ quote: made up }]\n${GOOD_ANSWER.check}`;
    const { ask } = withClient([{ ...GOOD_ANSWER, check, message: 'Use crypto.\n\n## Good\n```sh\nls\n```' }]);
    const [{ level, markdown }] = (await ask()).proposals;
    expect([level, markdown.includes('made up'), markdown.match(/^## .*/gm)]).toEqual([
      'warn',
      false,
      ['## Bad', '## Good'],
    ]);
  });

  test('a noisy draft goes back with what it flagged, and at last starts in shadow', async () => {
    const { repo, ask, questions } = withClient([GOOD_ANSWER]);
    for (let n = 0; n < 11; n++) repo.commit('Add', { [`${n}.ts`]: 'const token = Math.random();\n' });
    expect((await ask()).proposals).toMatchObject([{ level: 'shadow' }]);
    expect(questions().map((question) => /Narrow it[\s\S]*\d\.ts: /.test(question))).toEqual([false, true, true]);
  });

  test('a run asks about twelve lessons, and the next goes on from there', async () => {
    const lines = Array.from({ length: 13 }, (_, n) => UNCOMPILED_RULE.replace('tokens', `tokens of kind ${n}`));
    const { ask, questions } = withClient([NO_CHECK], { 'AGENTS.md': lines.join('') });
    const counts = [];
    for (const _ of [1, 2, 3]) counts.push(await ask().then(() => questions().length));
    expect(counts).toEqual([12, 13, 13]);
  });

  test('a lesson whose check was rejected is paid for again only with --again', async () => {
    const { ask, questions } = withClient([GOOD_ANSWER]);
    await ask({ reject: 'all' });
    expect([idsOf(await ask()), questions().length]).toEqual([[], 1]);
    expect(idsOf(await ask({ again: true }))).toHaveLength(1);
  });

  test("a client's failure is an error, unless a draft has been paid for", async () => {
    await expect(withClient([null]).ask()).rejects.toThrow('claude failed: Out of credit');
    const files = { 'AGENTS.md': UNCOMPILED_RULE + UNCOMPILED_RULE.replace('tokens', 'salts') };
    expect(await withClient([GOOD_ANSWER, null], files).ask()).toMatchObject({
      proposals: [{ kind: 'check' }],
      problems: [{ file: '--model' }],
    });
  });
});
