import { messageOf, ScarsError } from '../../errors.js';
import { grammarsOf } from '../languages/index.js';
import { compilePattern } from '../regex/compile.js';
import { adaptQuery } from './adapt.js';
import { callsOf } from './call-shapes.js';
import { adviceOnRefusal, doubtsAbout } from './mistakes.js';
import { parseTree, requireGrammar } from './parser.js';
import { CONSTANT, type CodeQuery, type Rule } from './query.js';

type Prepared = Required<Pick<CodeQuery, 'adapted' | 'calls'>>;

/** A draft is read several times on its way to a proposal, and preparing its query takes many parses. */
const prepared = new Map<string, Prepared>();

/** Takes a pattern, a rule, or `{ rule, constraints, utils }`; `constraints` and `utils` may also stand in the rule. */
export function compileQuery(written: string | Rule): CodeQuery {
  const {
    constraints,
    utils,
    rule: wrapped,
    ...bare
  } = typeof written === 'string' ? ({ pattern: written } as Rule) : written;
  if (wrapped && Object.keys(bare).length > 0) {
    throw new ScarsError(`"${Object.keys(bare)[0]}" cannot stand beside "rule".`, 'Move it under "rule".');
  }
  const parts = { rule: wrapped ?? bare, constraints, utils } as Pick<CodeQuery, 'rule' | 'constraints' | 'utils'>;
  const text = JSON.stringify(parts);
  const names = (regex: RegExp): string[] => [...new Set([...text.matchAll(regex)].map(([, name]) => name as string))];
  const usesConstants = text.includes(`"matches":"${CONSTANT}"`) && !parts.utils?.[CONSTANT];
  return {
    ...parts,
    ...(usesConstants && { usesConstants, utils: { ...parts.utils, [CONSTANT]: { regex: '^ $' } } }),
    literals: literalsOf(parts.rule),
    singles: names(/(?<!\$)\$\$?([A-Z][A-Z0-9_]*)/g),
    lists: names(/\$\$\$([A-Z][A-Z0-9_]*)/g),
  };
}

/**
 * The query, adapted to each grammar ahead of its use. It throws a `ScarsError` when one of `languages` cannot run it.
 * A missing parser is reported when it is needed.
 */
export function makeRunnable(query: CodeQuery, languages: readonly string[]): CodeQuery {
  const installed = languages.filter(isInstalled);
  const key = JSON.stringify([query.rule, query.constraints, query.utils, installed]);
  if (!prepared.has(key)) prepared.set(key, prepare(query, installed));
  return { ...query, ...prepared.get(key) };
}

function prepare(query: CodeQuery, languages: readonly string[]): Prepared {
  const { adapted, calls }: Prepared = { adapted: {}, calls: {} };
  for (const language of languages) {
    // A pattern with JSX is valid in only one of TypeScript's two grammars.
    const failures = grammarsOf(language).map((grammar) => {
      const failure = failureIn(query, grammar);
      if (failure) return failure;
      const config = adaptQuery(query, grammar);
      adapted[grammar] = JSON.stringify(config);
      calls[grammar] = callsOf(config.rule as Rule, grammar);
      return undefined;
    });
    if (failures.every(Boolean)) throw failures[0];
  }
  return { adapted, calls };
}

function isInstalled(language: string): boolean {
  try {
    return Boolean(requireGrammar(language));
  } catch {
    return false;
  }
}

function failureIn(query: CodeQuery, grammar: string): ScarsError | undefined {
  try {
    parseTree(grammar, '').find(adaptQuery(query, grammar));
    return undefined;
  } catch (error) {
    const [doubt] = doubtsAbout(query, grammar);
    if (error instanceof ScarsError) return doubt ? new ScarsError(messageOf(error), doubt.advice) : error;
    const cause = (messageOf(error).split('|->').at(-1) ?? '').replace(/\s+/g, ' ').replace(/\.?\s*$/, '.');
    return new ScarsError(`The code rule is not valid for ${grammar}: ${cause}`, adviceOnRefusal(cause, grammar));
  }
}

/** Of each list, a match holds one string: in itself, or where one of `relations` leads. */
export function literalsOf(rule: unknown, relations = ['has', 'inside', 'follows', 'precedes']): string[][] {
  if (typeof rule !== 'object' || rule === null) return [];
  const { pattern, regex, all, any } = rule as Rule;
  const parts = [...relations.map((key) => (rule as Rule)[key]), ...(Array.isArray(all) ? all : [])];
  const required = parts.flatMap((part) => literalsOf(part, relations));
  const alternatives = Array.isArray(any) ? any.map((option) => rarest(literalsOf(option, relations))) : [];
  return [
    ...(typeof pattern === 'string' ? wordsOf(pattern).map((word) => [word]) : []),
    ...(typeof regex === 'string' ? [regexLiterals(regex)] : []),
    ...required,
    alternatives.every((options) => options.length > 0) ? alternatives.flat() : [],
  ].filter((options) => options.length > 0);
}

function wordsOf(pattern: string): string[] {
  // A comment in a pattern need not be in the code.
  if (/\/\/|\/\*|#/.test(pattern)) return [];
  return [...new Set(pattern.replace(/\$+[A-Z_][A-Z0-9_]*/g, ' ').match(/[A-Za-z_]\w+/g))];
}

function regexLiterals(regex: string): string[] {
  // ast-grep's regexes are Rust's. Only the part that both dialects read alike is used.
  if (!/^(?:[\w ^$|.*+?)'"=:/,-]|\((?!\?[^:])|\\[bdswDSW.()])+$/.test(regex)) return [];
  try {
    return compilePattern(regex).literals;
  } catch {
    return [];
  }
}

function rarest(lists: string[][]): string[] {
  const shortest = (options: string[]): number => Math.min(...options.map((literal) => literal.length));
  return lists.toSorted((a, b) => shortest(b) - shortest(a))[0] ?? [];
}
