import { ScarsError } from '../errors.js';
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
import type { Condition, ConditionOf, ToolMatcher } from './types.js';

/** Cheapest first: a condition that fails spares the rest. */
const CONDITION_KEYS: KeyTable<ConditionSpec, Condition, ScarSetting> = {
  path: (regex) => ({ kind: 'path', pattern: compilePattern(regex) }),
  contains: (regex) => ({ kind: 'contains', pattern: compilePattern(regex) }),
  generated: (generated) => ({ kind: 'generated', generated }),
  branch: (names) => ({ kind: 'branch', names: compileNameGlobs(strings(names)) }),
  asked: (what) =>
    typeof what === 'string'
      ? { kind: 'asked', pattern: compilePattern(what) }
      : { kind: 'asked', deeds: what === true ? [] : listOf(what.for) },
  read: (paths) => ({ kind: 'read', paths: globs(paths) }),
  used: (tool) => ({ kind: 'used', tool: compileTool(tool) }),
  failed: (runs) => ({ kind: 'failed', commands: listOf(runs).map(compileRun) }),
  ran: (runs) => ({ kind: 'ran', commands: listOf(runs).map(compileRun) }),
  changed: (paths) => ({ kind: 'changed', paths: globs(paths) }),
  in_base: (inBase) => ({ kind: 'in_base', inBase }),
  dirty: (dirty) => ({ kind: 'dirty', dirty }),
  has_tests: (hasTests) => ({ kind: 'has_tests', hasTests }),
  found(found, setting) {
    const languages = found.language || found.text ? compileLanguages(found.language) : setting.languages;
    return {
      kind: 'found',
      content: compileContent(found, { ...setting, languages }),
      paths: optional(found.paths, globs),
      languages,
    };
  },
};

export function compileConditions(specs: FrontMatter['if'], setting: ScarSetting): Condition[] {
  return eachOf(specs, (spec) => compileKeys(spec, CONDITION_KEYS, setting));
}

function compileRun(run: RequiredRunSpec): ConditionOf<'ran'>['commands'][number] {
  if (typeof run === 'string') return { matcher: compileCommand(run) };
  const since = optional(run.since, globs);
  if (run.command && !run.kind) return { matcher: compileCommand(run.command), since };
  if (run.kind && !run.command) return { runKind: run.kind, since };
  throw new ScarsError('Give either "command" or "kind" here.');
}

/** For the `tool` trigger and the `used` condition. */
export function compileTool(written: NonNullable<ConditionSpec['used']>): ToolMatcher {
  const { name, input, without } = typeof written === 'string' ? { name: written } : written;
  if (!name && !input && !without) throw new ScarsError('No tool is named.', 'Give it a "name" or an "input".');
  return {
    name: name === 'subagent' ? name : optional(name, compilePattern),
    input: optional(input, compilePattern),
    without: optional(without, compilePattern),
  };
}
