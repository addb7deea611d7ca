import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { messageOf, ScarsError } from '../../errors.js';
import type { Pattern } from './pattern.js';
import { translateRegex } from './translate.js';

/** Stands for exponential time. JSON has no Infinity. */
const EXPONENTIAL = 64;

/** Compiles a JavaScript or Python regex. `^` and `$` match at each line. It throws a `ScarsError` on a bad one. */
export function compilePattern(written: string, { ignoreCase = false }: { ignoreCase?: boolean } = {}): Pattern {
  const translated = translateRegex(written);
  const { source } = translated;
  const unicode = /\\[pPu]\{/.test(source);
  const flags = [...new Set(`m${translated.flags}${ignoreCase ? 'i' : ''}${unicode ? 'u' : ''}`)].join('');
  let tree: AST.Pattern;
  try {
    // Node 20's syntax, so that a scar means the same on every machine of a team.
    tree = new RegExpParser({ ecmaVersion: 2023 }).parsePattern(source, 0, source.length, { unicode });
    new RegExp(source, flags);
  } catch (error) {
    const cause = messageOf(error).replace(/^.*: /s, '').toLowerCase();
    throw new ScarsError(
      `"${written}" is not a valid regex: ${cause}.`,
      'Put a backslash before ( [ { . * + ? to match them as text.',
    );
  }
  const folds = flags.includes('i');
  const literals = literalsOf(tree.alternatives);
  const [only, ...others] = tree.alternatives;
  const runs = only && others.length === 0 ? runsOf(only).filter((run) => !literals.includes(run)) : [];
  // Outside ASCII, and under `u`, the regex engine and toLowerCase disagree about which letters are the same.
  const usable = (texts: string[]): string[] => {
    if (!folds) return texts;
    return !unicode && texts.every((text) => /^\p{ASCII}*$/u.test(text)) ? texts.map((text) => text.toLowerCase()) : [];
  };
  const cost = costOf(tree.alternatives);
  return {
    source,
    flags,
    literals: usable(literals),
    alsoHolds: usable(runs),
    // The search itself starts again at each offset.
    cost: { weight: Math.min(cost.weight * (source.length + 1), 1e12), degree: Math.min(cost.degree + 1, EXPONENTIAL) },
  };
}

/** Strings of which every match of `alternatives` holds at least one. */
function literalsOf(alternatives: readonly AST.Alternative[]): string[] {
  const shortest = (literals: string[]): number =>
    literals.length ? Math.min(...literals.map((text) => text.length)) : 0;
  const each = alternatives.map((alternative) =>
    [...runsOf(alternative).map((run) => [run]), ...alternative.elements.map(requiredIn)].reduce(
      (best, next) => (shortest(next) > shortest(best) ? next : best),
      [],
    ),
  );
  return each.some((literals) => literals.length === 0) ? [] : [...new Set(each.flat())];
}

/** Its stretches of plain characters. */
function runsOf({ elements }: AST.Alternative): string[] {
  const runs = [''];
  for (const element of elements) {
    if (element.type === 'Character') runs[runs.length - 1] += String.fromCodePoint(element.value);
    else runs.push('');
  }
  return runs.filter(Boolean);
}

function requiredIn(element: AST.Element): string[] {
  if (element.type === 'Group' || element.type === 'CapturingGroup') return literalsOf(element.alternatives);
  return element.type === 'Quantifier' && element.min > 0 ? requiredIn(element.element) : [];
}

/** A bound on the number of ways in which `alternatives` can be tried at one offset. */
function costOf(alternatives: readonly AST.Alternative[]): Pattern['cost'] {
  const each = alternatives.map(({ elements }) =>
    elements
      .map(elementCost)
      .reduce((a, b) => ({ weight: a.weight * b.weight, degree: a.degree + b.degree }), { weight: 1, degree: 0 }),
  );
  return each.reduce((a, b) => ({ weight: a.weight + b.weight, degree: Math.max(a.degree, b.degree) }));
}

function elementCost(element: AST.Element): Pattern['cost'] {
  if ('alternatives' in element) return costOf(element.alternatives);
  if (element.type === 'Backreference') return { weight: 1, degree: 1 };
  if (element.type !== 'Quantifier') return { weight: 1, degree: 0 };
  const inner = elementCost(element.element);
  if (element.max <= 1) return { weight: inner.weight + 1, degree: inner.degree };
  if (inner.weight > 1 || inner.degree > 0) return { weight: 1, degree: EXPONENTIAL };
  return Number.isFinite(element.max) ? { weight: element.max + 1, degree: 0 } : { weight: 1, degree: 1 };
}
