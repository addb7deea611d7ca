import type { NapiConfig } from '@ast-grep/napi';
import { factsOf } from '../languages/index.js';
import { placePattern } from './placement.js';
import type { CodeQuery, Rule } from './query.js';

const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;
const OPTIONAL_LIST = /\$\$\$\w*\s*,\s*|,\s*\$\$\$\w*(?=\s*[)\]}])/g;
/** Each doubles the number of spellings. */
const MOST_OPTIONAL_LISTS = 3;

const adapted = new WeakMap<CodeQuery, Map<string, NapiConfig>>();

/** The query as ast-grep needs it for one grammar, so that a pattern matches what its author meant. */
export function adaptQuery(query: CodeQuery, grammar: string): NapiConfig {
  const byGrammar = adapted.get(query) ?? new Map<string, NapiConfig>();
  adapted.set(query, byGrammar);
  const config = byGrammar.get(grammar) ?? toConfig(query, grammar);
  byGrammar.set(grammar, config);
  return config;
}

function toConfig({ rule, constraints, utils, adapted: ready }: CodeQuery, grammar: string): NapiConfig {
  if (ready?.[grammar]) return JSON.parse(ready[grammar]) as NapiConfig;
  const adaptEach = (rules: Record<string, Rule> | undefined): Record<string, Rule> | undefined =>
    rules && Object.fromEntries(Object.entries(rules).map(([name, each]) => [name, adaptRule(each, grammar)]));
  return { rule: adaptRule(rule, grammar), constraints: adaptEach(constraints), utils: adaptEach(utils) } as NapiConfig;
}

function adaptRule(rule: Rule, grammar: string): Rule {
  const inner = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(inner);
    return typeof value === 'object' && value !== null ? adaptRule(value as Rule, grammar) : value;
  };
  const { pattern, ...others } = rule;
  const rest = Object.fromEntries(Object.entries(others).map(([key, value]) => [key, inner(value)]));
  if (typeof pattern !== 'string') return pattern === undefined ? rest : { pattern, ...rest };
  const written = factsOf(grammar).patterns().respell?.(pattern.trim()) ?? pattern.trim();
  if (/^\$\$?[A-Z_][A-Z0-9_]*$/.test(written)) return { pattern: written, ...rest };
  const [first = written, ...variants] = spellingsOf(written, grammar);
  const any = [...placePattern(grammar, first), ...variants.flatMap((variant) => placeIfValid(grammar, variant))];
  const [only, ...more] = any;
  if (only && more.length === 0 && !Object.keys(only).some((key) => key in rest)) return { ...only, ...rest };
  // First in `all`, so that its metavariables are bound before the other parts use them.
  return { ...rest, all: [{ any }, ...(Array.isArray(rest.all) ? rest.all : [])] };
}

/** `f($A, $$$)` should match `f(1)` though the comma is missing, and `'x'` should match `"x"`. */
function spellingsOf(pattern: string, grammar: string): string[] {
  const { blockOpener, hasTwoQuotes } = factsOf(grammar).patterns();
  let spellings = [blockOpener && pattern.endsWith(blockOpener) ? `${pattern} $$$` : pattern];
  for (const list of [...pattern.matchAll(OPTIONAL_LIST)].slice(0, MOST_OPTIONAL_LISTS).reverse()) {
    const without = (text: string): string => text.slice(0, list.index) + text.slice(list.index + list[0].length);
    spellings = spellings.flatMap((text) => [text, without(text)]);
  }
  const quoted = (text: string, quote: string): string =>
    text.replace(STRING, (string) => (/^.[^"'\\]*.$/.test(string) ? quote + string.slice(1, -1) + quote : string));
  const requoted = hasTwoQuotes ? spellings.flatMap((text) => [quoted(text, '"'), quoted(text, "'")]) : [];
  return [...new Set([...spellings, ...requoted])];
}

function placeIfValid(grammar: string, variant: string): Rule[] {
  try {
    return placePattern(grammar, variant);
  } catch {
    return [];
  }
}
