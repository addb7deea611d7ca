import { compileNameGlobs } from '../syntax/compile-globs.js';
import { compilePattern } from '../syntax/regex/compile.js';
import { compileCommand } from './compile-command.js';
import { compileContent } from './compile-content.js';
import {
  compileKeys,
  compileLanguages,
  eachOf,
  globs,
  type KeyTable,
  listOf,
  optional,
  type ScarSetting,
  strings,
} from './keys.js';
import type { ConditionSpec, FrontMatter, RequiredRunSpec } from './schema.js';
import type { Condition, ConditionOf } from './types.js';

/** Cheapest first: a condition that fails spares the rest. */
const CONDITION_KEYS: KeyTable<ConditionSpec, Condition, ScarSetting> = {
  path: (regex) => ({ kind: 'path', pattern: compilePattern(regex) }),
  contains: (regex) => ({ kind: 'contains', pattern: compilePattern(regex) }),
  generated: (generated) => ({ kind: 'generated', generated }),
  branch: (names) => ({ kind: 'branch', names: compileNameGlobs(strings(names)) }),
  asked: (regex) => ({ kind: 'asked', pattern: compilePattern(regex) }),
  ran: (runs) => ({ kind: 'ran', commands: listOf(runs).map(compileRequiredRun) }),
  changed: (paths) => ({ kind: 'changed', paths: globs(paths) }),
  dirty: (dirty) => ({ kind: 'dirty', dirty }),
  found(found, setting) {
    const languages = found.language || found.text ? compileLanguages(found.language) : setting.languages;
    return { kind: 'found', content: compileContent(found, languages), paths: optional(found.paths, globs), languages };
  },
};

export function compileConditions(specs: FrontMatter['if'], setting: ScarSetting): Condition[] {
  return eachOf(specs, (spec) => compileKeys(spec, CONDITION_KEYS, setting));
}

function compileRequiredRun(run: RequiredRunSpec): ConditionOf<'ran'>['commands'][number] {
  return typeof run === 'string'
    ? { matcher: compileCommand(run) }
    : { matcher: compileCommand(run.command), since: optional(run.since, globs) };
}
