import type * as Vm from 'node:vm';
import { codeOf, ScarsError } from '../../errors.js';
import { LIMITS } from '../../limits.js';
import { keepingLatest } from '../latest.js';
import { loadBuiltin } from '../load.js';
import { holdsAny } from './sieve.js';

/** A user's regex, prepared by `compilePattern`. */
export interface Pattern {
  source: string;
  flags: string;
  /** Every match holds one of these (in lower case under the `i` flag). Empty when none is certain. */
  literals: string[];
  /** And all of these. */
  alsoHolds: string[];
  /** A search takes at most about `weight * length ** degree` steps. */
  cost: { weight: number; degree: number };
}

export interface TextMatch {
  start: number;
  text: string;
  groups: Record<string, string>;
}

/** A search that is sure to take fewer steps skips the watchdog, which costs 0.7 ms to arm. */
const UNGUARDED_STEPS = 2e7;
const MOST_MATCHES = 50_000;
const MOST_TIMEOUTS = 2;

let timeouts = new WeakMap<Pattern, number>();
const compiled = new WeakMap<Pattern, RegExp>();
const lowered = keepingLatest((text) => text.toLowerCase());
let isWatched = false;
let watchdog: Vm.Script | undefined;
const TASK = Symbol.for('scars.task');

/** False only when `pattern` cannot match in `text`. */
function mayMatch({ literals, alsoHolds, flags }: Pattern, text: string): boolean {
  if (literals.length === 0) return true;
  const haystack = flags.includes('i') ? lowered(text) : text;
  return holdsAny(haystack, literals) && alsoHolds.every((literal) => haystack.includes(literal));
}

/** It throws a `ScarsError` when the regex runs away. */
export function findMatches(pattern: Pattern, text: string, limit: number = MOST_MATCHES): TextMatch[] {
  if (!mayMatch(pattern, text)) return [];
  return isSlow(pattern, text) ? guarded(pattern, () => search(pattern, text, limit)) : search(pattern, text, limit);
}

export function needsWatchdog(pattern: Pattern, text: string): boolean {
  return isSlow(pattern, text) && mayMatch(pattern, text);
}

/** The searches of `task` share one watchdog. The task is cut short, without an error, where one of them runs away. */
export function underOneWatchdog(task: () => void): void {
  isWatched = true;
  try {
    inTime(task);
  } catch (error) {
    if (!(error instanceof ScarsError)) throw error;
  } finally {
    isWatched = false;
  }
}

function isSlow({ cost }: Pattern, text: string): boolean {
  return cost.weight * (text.length + 1) ** cost.degree >= UNGUARDED_STEPS;
}

function search(pattern: Pattern, text: string, limit: number): TextMatch[] {
  const regex = regexOf(pattern);
  const matches: TextMatch[] = [];
  // `matchAll` would copy the regex, which costs more than most searches.
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    if (match[0] === '') regex.lastIndex += regex.unicode && (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
    const groups = Object.entries(match.groups ?? {}).filter(([, value]) => value !== undefined);
    // A group named `here` is the place to report, and the rest of the match only leads to it.
    const [start = match.index] = match.indices?.groups?.here ?? [];
    if (start === matches.at(-1)?.start) continue;
    if (matches.push({ start, text: match.groups?.here ?? match[0], groups: Object.fromEntries(groups) }) >= limit)
      break;
  }
  return matches;
}

function regexOf(pattern: Pattern): RegExp {
  let regex = compiled.get(pattern);
  if (!regex) {
    regex = new RegExp(pattern.source, `${pattern.flags}g${pattern.source.includes('(?<here>') ? 'd' : ''}`);
    compiled.set(pattern, regex);
  }
  return regex;
}

export function firstMatch(pattern: Pattern, text: string): TextMatch | undefined {
  return findMatches(pattern, text, 1)[0];
}

export function testPattern(pattern: Pattern, text: string): boolean {
  return firstMatch(pattern, text) !== undefined;
}

/** A regex that ran away on one text gets its chance on the next call's. */
export function forgetTimeouts(): void {
  timeouts = new WeakMap();
}

function guarded(pattern: Pattern, task: () => TextMatch[]): TextMatch[] {
  const earlier = timeouts.get(pattern) ?? 0;
  if (isWatched && earlier === 0) return task();
  // A scan of many files would otherwise wait out the same regex on each of them.
  const matches = earlier < MOST_TIMEOUTS && !isWatched ? inTime(task) : undefined;
  if (matches) return matches;
  if (!isWatched) timeouts.set(pattern, earlier + 1);
  throw new ScarsError(
    `The regex /${pattern.source}/ ran past the limit of ${LIMITS.regexMs} ms and was skipped.`,
    'Remove nested or adjacent repetitions such as (a+)+ and .*.*',
  );
}

/** The task's result, unless it runs out of time or of stack. */
function inTime<Result>(task: () => Result): Result | undefined {
  watchdog ??= new (loadBuiltin<typeof Vm>('node:vm').Script)("globalThis[Symbol.for('scars.task')]()");
  Reflect.set(globalThis, TASK, task);
  try {
    return watchdog.runInThisContext({ timeout: LIMITS.regexMs }) as Result;
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && !(error instanceof RangeError)) throw error;
    return undefined;
  } finally {
    Reflect.deleteProperty(globalThis, TASK);
  }
}
