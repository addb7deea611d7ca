// Groups gaps by why they happened.

import { truncate } from '../../syntax/text.js';
import { cluster, topicOf } from '../retro/cluster.js';
import { termsOf } from '../retro/signals/terms.js';
import type { LoggedGap } from './log.js';

export type Tool = 'tsconfig' | 'eslint' | 'biome' | 'ruff' | 'mypy' | 'golangci';

/** A cause that many projects share, with what is known to close it. */
interface KnownCause {
  name: string;
  /** Phrases, any of which in a gap's text points to this cause. */
  says: RegExp[];
  /** Each tool's rule for it, where that is off until someone turns it on. */
  rules?: Partial<Record<Tool, string>>;
  starter?: string;
}

export interface Group {
  cause: string;
  known?: KnownCause;
  gaps: LoggedGap[];
}

/** The first that a text fits counts. */
const KNOWN_CAUSES: readonly KnownCause[] = [
  { name: 'Mocks or fixtures that no longer match the code', says: [/\b(?:mock|fixture)(?:s|ed)?\b/i] },
  { name: 'Callers of changed code were not read', says: [/\bcallers?\b/i, /\bcall[ -]?sites?\b/i] },
  {
    name: 'Promises that nothing awaits',
    says: [
      /\b(?:missing|forgot(?:ten)?(?: to)?|no|without) (?:an )?`?await/i,
      /\b(?:floating|unhandled|un-?awaited) (?:promise|coroutine)/i,
      /\b(?:not|never) awaited/i,
    ],
    rules: { eslint: '@typescript-eslint/no-floating-promises', ruff: 'RUF006' },
  },
  {
    name: 'Unused imports and variables',
    says: [/\bunused (?:import|var|local)/i],
    rules: { tsconfig: 'noUnusedLocals' },
  },
  {
    name: 'Debug output left in',
    says: [/\bconsole\.log\b/i, /\b(?:debug|stray|leftover) `?print/i],
    rules: { eslint: 'no-console', biome: 'suspicious/noConsole', ruff: 'T201', golangci: 'forbidigo' },
  },
  {
    name: 'Values with no type',
    says: [/\bimplicit `?any\b/i, /\buntyped\b/i, /\bmissing (?:type )?(?:annotation|type hint)/i],
    rules: { tsconfig: 'noImplicitAny', mypy: 'disallow_untyped_defs' },
  },
  {
    name: 'Types hidden behind any',
    says: [/\bas any\b/i, /\b(?:explicit|cast to|typed as) `?any\b/i],
    starter: 'no-new-any',
  },
  {
    name: 'An index that may be out of range',
    says: [/\bout of (?:range|bounds)\b/i, /\bunchecked index/i],
    rules: { tsconfig: 'noUncheckedIndexedAccess' },
  },
  {
    name: 'Values that may be null',
    says: [
      /\b(?:null|nil|none|undefined)[ -](?:check|deref|pointer|guard)/i,
      /\b(?:possibly|may be|can be|could be|properties of) `?(?:null|none|undefined)\b/i,
      /\bNoneType\b/i,
    ],
    rules: { tsconfig: 'strictNullChecks', mypy: 'check_untyped_defs' },
  },
  { name: 'Mutable default arguments', says: [/\bmutable default/i], rules: { ruff: 'B006' } },
  {
    name: 'Imports out of order',
    says: [/\bimport (?:order|sort)/i, /\b(?:unsorted|unordered) imports?\b/i],
    rules: { ruff: 'I001' },
  },
  {
    name: 'Errors that are swallowed',
    says: [/\bswallow/i, /\bempty (?:catch|except)\b/i, /\bbare `?except\b/i],
    rules: { ruff: 'S110' },
    starter: 'no-swallowed-errors',
  },
  {
    name: 'Tests that were switched off',
    says: [/\b(?:skipped|disabled) tests?\b/i, /\btests? (?:was |were |left )(?:skipped|disabled)/i, /\.only\b/i],
    starter: 'no-skipped-tests',
  },
  {
    name: 'Warnings that were suppressed',
    says: [/ts-ignore/i, /eslint-disable/i, /\bnoqa\b/i, /type: ?ignore/i],
    starter: 'no-suppressions',
  },
  { name: 'Time zones', says: [/\btime ?zones?\b/i, /\bnaive datetime/i, /\butcnow\b/i], rules: { ruff: 'DTZ' } },
  {
    name: 'Boundary cases',
    says: [/\b(?:edge|corner|boundary|empty) (?:case|input|list)s?\b/i, /\boff[ -]by[ -]one\b/i],
  },
  { name: 'Database migrations', says: [/\bmigrations?\b/i] },
  { name: 'Races', says: [/\brace condition/i, /\bdata race\b/i, /\bdeadlock/i] },
];

/** The share of words that two gaps with no known cause need in common. It is low, since entries are short. */
const LIKENESS = 0.4;
const CAUSE_CHARS = 80;

/** Largest first; of two equal groups, the one that was logged first. */
export function groupByCause(gaps: readonly LoggedGap[]): Group[] {
  const causes = new Map(
    gaps.map((gap) => [gap, KNOWN_CAUSES.find(({ says }) => says.some((phrase) => phrase.test(gap.text)))]),
  );
  const causedBy = (known: KnownCause | undefined): LoggedGap[] => gaps.filter((gap) => causes.get(gap) === known);
  // The stage counts as a word, so that two short entries of one stage need only one other word in common.
  const wordsOf = (gap: LoggedGap): string[] => [`:${gap.should_have}`, ...topicOf(termsOf(gap.text).join(' '))];
  const groups: Group[] = [
    ...KNOWN_CAUSES.map((known) => ({ cause: known.name, known, gaps: causedBy(known) })),
    ...cluster(causedBy(undefined), wordsOf, LIKENESS).map((alike) => ({
      cause: truncate(alike[0]?.text || 'No cause was given', CAUSE_CHARS),
      gaps: alike,
    })),
  ];
  return groups
    .filter((group) => group.gaps.length > 0)
    .sort((a, b) => b.gaps.length - a.gaps.length || (a.gaps[0]?.line ?? 0) - (b.gaps[0]?.line ?? 0));
}
