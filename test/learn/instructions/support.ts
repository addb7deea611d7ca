import { expect } from 'vitest';
import { compileRule } from '../../../src/learn/instructions/compile.js';
import { statementsIn } from '../../../src/learn/instructions/files/statements.js';
import { proveScar } from '../../../src/prove/examples.js';
import { parseScar } from '../../../src/scar/parse.js';
import { formatScar } from '../../../src/scar/write.js';

export function rulesOf(markdown, context = {}) {
  return statementsIn(markdown).flatMap(
    ({ text, headings, leadIn }) => compileRule(text, { headings, leadIn, ...context }).rules,
  );
}

/** `$ command`, `path :: content`, or session lines joined by ` ; `. */
function toExample(action) {
  if (action.startsWith('$ ')) return { expect: 'bad', tag: 'sh', text: action.slice(2) };
  const [path, text] = action.split(' :: ');
  return text === undefined
    ? { expect: 'bad', tag: 'session', text: action.replaceAll(' ; ', '\n') }
    : { expect: 'bad', tag: 'text', path, text };
}

/** The rules must pass their own examples, fire on each of `bad`, and stay silent on each of `good`. */
export function expectRules(rules, bad, good) {
  const scars = rules.map((rule) => {
    const { scar, examples, problems } = parseScar(formatScar(rule), '/project/.scars/rule.md');
    expect(problems).toEqual([]);
    const { status, failures } = proveScar(scar, examples);
    expect(status, JSON.stringify(failures)).toBe('proven');
    return scar;
  });
  const fires = (action) => scars.some((scar) => proveScar(scar, [toExample(action)]).status === 'proven');
  const missed = [bad].flat().filter((action) => !fires(action));
  const noisy = [good].flat().filter(fires);
  expect(
    [...missed, ...noisy],
    `missed: ${missed}; noisy: ${noisy}; rules: ${rules.map(({ title }) => title)}`,
  ).toEqual([]);
}

export function expectInstruction(markdown, bad, good) {
  expectRules(rulesOf(markdown), bad, good);
}
