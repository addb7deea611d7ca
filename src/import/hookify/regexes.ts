// hookify's operators, as regexes.
import { ScarsError } from '../../errors.js';
import { escapeRegex } from '../../syntax/text.js';
import type { RuleCondition } from './rule.js';

export interface Test {
  source: string;
  ignoresCase: boolean;
  /** It holds when the regex does not match. */
  negated: boolean;
}

/** What stands for the start and the end of the tested text. */
type Ends = readonly [start: string, end: string];

export const WHOLE_TEXT: Ends = ['\\A', '\\Z'];
export const EACH_LINE: Ends = ['^', '$'];

const FLAGS = /^\(\?([a-z]+)\)/;

export function toTest({ operator, pattern }: RuleCondition, [start, end]: Ends): Test {
  if (pattern === '') throw new ScarsError('One of its conditions has no pattern.');
  if (/^[|>][+-]?$/.test(pattern) && operator === 'regex_match')
    throw new ScarsError('Its pattern is a YAML block, which hookify does not read.', 'Write it on one line.');
  if (operator === 'regex_match')
    return { source: withEnds(pattern.replace(/^\(\?i\)/, ''), [start, end]), ignoresCase: true, negated: false };
  const literal = escapeRegex(pattern);
  const source = new Map([
    ['contains', literal],
    ['not_contains', literal],
    ['equals', start + literal + end],
    ['starts_with', start + literal],
    ['ends_with', literal + end],
  ]).get(operator);
  if (source === undefined) throw new ScarsError(`hookify has no operator "${operator}", so the rule never fired.`);
  return { source, ignoresCase: false, negated: operator === 'not_contains' };
}

export function regexOf({ source, ignoresCase }: Pick<Test, 'source' | 'ignoresCase'>): string {
  return ignoresCase ? `(?i)${source}` : source;
}

/** One regex that matches where all of the tests hold. If any of them ignores case, all do. */
export function regexOfAll(tests: readonly Test[]): string {
  const [only] = tests;
  if (only && tests.length === 1 && !only.negated) return regexOf(only);
  if (tests.some(({ source, ignoresCase }) => ignoresCase && (FLAGS.test(source) || /\\[1-9]/.test(source))))
    throw new ScarsError('It joins several patterns, and one has flags or a backreference.', 'Write them as one.');
  const looks = tests.map(({ source, negated }) => `(?${negated ? '!' : '='}[\\s\\S]*?(?:${source}))`);
  return regexOf({ source: `\\A${looks.join('')}[\\s\\S]+`, ignoresCase: tests.some((test) => test.ignoresCase) });
}

/** In hookify `^` and `$` mean the ends of the text, and in a scar those of a line. */
function withEnds(pattern: string, [start, end]: Ends): string {
  if (FLAGS.exec(pattern)?.[1]?.includes('m')) return pattern;
  return pattern.replace(/\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|[$^]/g, (token) =>
    token === '^' ? start : token === '$' ? end : token,
  );
}
