// What authors often get wrong in a code rule, and what to write in its place.

import { dialectOf, factsOf, LANGUAGE_NAMES } from '../languages/index.js';
import { suggest } from '../suggest.js';
import { placePattern } from './placement.js';
import type { CodeQuery } from './query.js';

export interface Doubt {
  advice: string;
  /** No real code can match the pattern. Otherwise it may be meant as it is written. */
  isCertain: boolean;
}

const STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|(?:\/\/|# ).*/g;
/** Only an upper-case name after `$` is a metavariable. */
const LOWER_CASE_METAVARIABLE = /(?<![\w$])(\$+)([A-Z0-9_]*[a-z]\w*)/;
const ELLIPSIS = /[(,{[]\s*\.\.\.\s*[,)}\]]/;
/** Their code never has a `$` in a name. */
const WITHOUT_DOLLARS = ['python', 'go'];

export const RELATIONS = ['inside', 'has', 'follows', 'precedes'];
const RELATION_KEYS = [
  ...RELATIONS,
  'stopBy',
  'field',
  'pattern',
  'kind',
  'regex',
  'nthChild',
  'range',
  'all',
  'any',
  'not',
  'matches',
];

const EXPRESSIONS = ['calls', 'member', 'subscript', 'binaries', 'strings', 'records', 'imports'] as const;

const SEE_TREE = '`scars explain --tree FILE:LINE` shows the kinds and fields of real code.';
const REFUSALS: [sign: RegExp, advice: string][] = [
  [/^Multiple AST nodes/, 'A pattern is one expression or statement of this language. Relate two with `follows`.'],
  [/invalid field/, SEE_TREE],
  [/matches no node in the context/, '`selector` is the kind of the node of `context` that is to match.'],
  [
    /^unknown field `(?:stopBy|field)`/,
    'It goes under `inside`, `has`, `follows` or `precedes`, beside their `kind` or `pattern`.',
  ],
  [
    /^unknown field `(?:in|outside|\w+_guard|min_lines|requires|language)`/,
    'That key goes beside `code`, and not under it.',
  ],
  [/expected struct/, 'A rule goes here. Write `pattern:` or `kind:` before the text.'],
  [/sequence|untagged enum/, 'One value or rule goes here. Put a list of rules under `any` or `all`.'],
  [/look-around/, 'Here a regex cannot look ahead or behind. Add `not: { regex }` in its place.'],
  [/is not defined/, 'Define it under `utils`.'],
];

export function doubtsAbout({ rule, constraints, utils }: CodeQuery, grammar: string): Doubt[] {
  return valuesUnder(['pattern', 'context'], [rule, constraints, utils]).flatMap((pattern) =>
    doubtsAboutPattern(pattern, grammar),
  );
}

function doubtsAboutPattern(pattern: string, grammar: string): Doubt[] {
  const code = pattern.replace(STRING_OR_COMMENT, '""');
  const [written, marks, name = ''] = LOWER_CASE_METAVARIABLE.exec(code) ?? [];
  const doubts: Doubt[] = [];
  // Where scars has no dialect, as for PHP and shells, such a name is most likely a variable.
  if (written && dialectOf(grammar)) {
    const advice = `\`${written}\` matches only those very letters. A metavariable is in capitals: \`${marks}${name.toUpperCase()}\`.`;
    doubts.push({ advice, isCertain: WITHOUT_DOLLARS.includes(grammar) });
  }
  if (ELLIPSIS.test(code))
    doubts.push({
      advice: '`...` matches only three dots. For any arguments or statements, write `$$$`.',
      isCertain: false,
    });
  return doubts;
}

/** A pattern with a metavariable is run even when it is not code of the language, since some of those do match. */
export function unparsedPatternIn({ rule, constraints, utils }: CodeQuery, grammar: string): string | undefined {
  const isUnparsed = (pattern: string): boolean => {
    try {
      return !/^\$+\w*$/.test(pattern) && placePattern(grammar, pattern).some((placed) => placed.pattern === pattern);
    } catch {
      return true;
    }
  };
  const { blockOpener } = factsOf(grammar).patterns();
  const patterns = valuesUnder(['pattern'], [rule, constraints, utils]).map((pattern) => pattern.trim());
  const pattern = patterns.find((one) => !(blockOpener && one.endsWith(blockOpener)) && isUnparsed(one));
  return (
    pattern &&
    `\`${pattern}\` does not parse as one piece of ${grammar} code. Write a whole expression or statement, ` +
      'or give `pattern` a `context` that parses and the `selector` of the node in it.'
  );
}

/** What to change, for the `cause` that ast-grep gives when it refuses a rule. */
export function adviceOnRefusal(cause: string, grammar: string): string | undefined {
  const kind = /^Kind `(.*)` is invalid/.exec(cause)?.[1];
  return kind ? adviceOnKind(kind, grammar) : REFUSALS.find(([sign]) => sign.test(cause))?.[1];
}

/** ast-grep refuses an unknown key, except inside a relation, where it drops it in silence. */
export function strayKeyIn(rules: unknown): string | undefined {
  if (typeof rules !== 'object' || rules === null) return undefined;
  for (const [key, value] of Object.entries(rules)) {
    const stray = RELATIONS.includes(key) && Object.keys(Object(value)).find((one) => !RELATION_KEYS.includes(one));
    const fault = stray
      ? `"${stray}" means nothing under "${key}". ${suggest(stray, RELATION_KEYS)}`
      : strayKeyIn(value);
    if (fault) return fault;
  }
  return undefined;
}

/** For a kind that `grammar` lacks: its own name for what another language calls so, or else the nearest that is known. */
function adviceOnKind(kind: string, grammar: string): string {
  const own = rolesOf(grammar);
  const role = LANGUAGE_NAMES.flatMap((language) => [...rolesOf(language)]).find(
    ([name, kinds]) => kinds.includes(kind) && own.get(name)?.length,
  );
  const nearest = suggest(kind, [...new Set([...own.values()].flat())]);
  const guess = role ? `It has ${own.get(role[0])?.join(', ')}.` : nearest.startsWith('Did') ? nearest : '';
  return `${guess} ${SEE_TREE}`.trim();
}

function rolesOf(language: string): Map<string, string[]> {
  const dialect = dialectOf(language);
  const roles = new Map<string, string[]>(dialect ? EXPRESSIONS.map((role) => [role, [dialect[role]].flat()]) : []);
  for (const [role, kinds] of Object.entries(factsOf(language).constructs() ?? {}))
    if (Array.isArray(kinds)) roles.set(role, kinds);
  return roles;
}

function valuesUnder(keys: readonly string[], rules: unknown): string[] {
  if (typeof rules !== 'object' || rules === null) return [];
  return Object.entries(rules).flatMap(([key, value]) =>
    typeof value === 'string' ? (keys.includes(key) ? value : []) : valuesUnder(keys, value),
  );
}
