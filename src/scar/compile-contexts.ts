// The keys beside `code` that say where a match must lie.
import { ScarsError } from '../errors.js';
import { factsOf } from '../syntax/languages/index.js';
import type { Constructs } from '../syntax/languages/language.js';
import { TEST_FILES } from '../syntax/languages/test-files.js';
import { compilePattern } from '../syntax/regex/compile.js';
import type { CodeContext, CodeQuery, ContextRule } from '../syntax/tree/query.js';
import { compileKeys, globs, type KeyTable, listOf, optional } from './keys.js';
import type { ContextSpec } from './schema.js';

type Around = { query: CodeQuery; languages: readonly string[] };

const CONTEXT_KEYS: KeyTable<ContextSpec, ContextRule[], Around> = {
  in: (places, { languages }) => compilePlaces('in', places, languages),
  outside: (places, { languages }) => compilePlaces('outside', places, languages),
  after_guard: (guard, around) => [compileGuard('after_guard', guard, around)],
  without_guard: (guard, around) => [compileGuard('without_guard', guard, around)],
};

/** What a language must have for each context. */
const NEEDED: Record<CodeContext['kind'], keyof Constructs> = {
  loop: 'loops',
  try: 'tries',
  catch: 'catches',
  test: 'functions',
  function: 'functions',
  class: 'classes',
  decorator: 'decorators',
  guard: 'conditionals',
};

export function contextKeysOf(spec: ContextSpec): string[] {
  return Object.keys(spec).filter((key) => key in CONTEXT_KEYS);
}

export function compileContexts(spec: ContextSpec, around: Around): ContextRule[] | undefined {
  const rules = compileKeys(spec, CONTEXT_KEYS, around).flat();
  return rules.length > 0 ? rules : undefined;
}

function compilePlaces(key: 'in' | 'outside', places: ContextSpec['in'], languages: readonly string[]): ContextRule[] {
  const named = listOf(places).flatMap((place): string[][] =>
    typeof place === 'string' ? [[place]] : Object.entries(place),
  );
  return (named as [Exclude<CodeContext['kind'], 'guard'>, string?][]).map(([kind, name]) => {
    requireConstruct(kind, languages);
    const context =
      kind === 'test' ? { kind, files: globs([...TEST_FILES]) } : { kind, name: optional(name, compilePattern) };
    return { context, wanted: key === 'in', written: `${key}: ${name === undefined ? kind : `{ ${kind}: ${name} }`}` };
  });
}

function compileGuard(
  key: 'after_guard' | 'without_guard',
  guard: NonNullable<ContextSpec['after_guard']>,
  { query, languages }: Around,
): ContextRule {
  requireConstruct('guard', languages);
  const { on, matches } = typeof guard === 'string' || Array.isArray(guard) ? { on: guard } : guard;
  const known = [...query.singles, ...query.lists];
  const choice =
    known.length > 0 ? `Name one of: $${known.join(', $')}.` : 'Write the value that must be tested as $NAME there.';
  const names = listOf(on).map((written) => {
    const name = written.replace(/^\$+/, '');
    if (known.includes(name)) return name;
    throw new ScarsError(
      `"${written}" is not a metavariable of the code, and \`${key}\` takes no other name or expression.`,
      `${choice} What the test must say of it goes in a regex: \`${key}: { on: $${known[0] ?? 'NAME'}, matches: REGEX }\`.`,
    );
  });
  const context: CodeContext = { kind: 'guard', on: names, text: optional(matches, compilePattern) };
  return { context, wanted: key === 'after_guard', written: `${key}: $${names.join(', $')}` };
}

function requireConstruct(kind: CodeContext['kind'], languages: readonly string[]): void {
  for (const language of languages) {
    const kinds = factsOf(language).constructs()?.[NEEDED[kind]];
    if (Array.isArray(kinds) && kinds.length > 0) continue;
    throw new ScarsError(
      `scars knows no ${kind} in ${language}.`,
      'Use "inside" in the code rule, or give this trigger a "language" that has one.',
    );
  }
}
