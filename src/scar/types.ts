// A compiled scar is plain JSON, so that the hook can read it from a cache without a YAML or glob library.
import type { TextQuery } from '../syntax/document.js';
import type { Globs } from '../syntax/globs.js';
import type { Pattern } from '../syntax/regex/pattern.js';
import type { CodeQuery } from '../syntax/tree/query.js';

/** Weakest first. */
export const LEVELS = ['off', 'shadow', 'warn', 'ask', 'block'] as const;
/** Gravest first. */
export const SEVERITIES = ['critical', 'high', 'warning', 'info'] as const;
export const CONFIDENCES = ['observation', 'proven', 'hard-rule'] as const;
export const EVIDENCE_SOURCES = ['transcript', 'pr', 'ci', 'commit', 'gap', 'instructions', 'manual'] as const;
export const FILE_ACTIONS = ['create', 'edit', 'delete', 'read'] as const;
export const MESSAGE_OWNERS = ['commit', 'pr'] as const;
export const CLAIMS = ['tests', 'build', 'lint', 'types'] as const;
export const RUN_KINDS = [...CLAIMS, 'format'] as const;
/** What a user may ask for, in words that `asked` knows. */
export const DEEDS = [
  'push',
  'pull-request',
  'commit',
  'commit-on-main',
  'install',
  'stage-all',
  'skip-hooks',
  'skip-tests',
  'discard',
  'reset-database',
  'kill',
  'use-program',
  'read-file',
  'edit-file',
  'stub',
] as const;
export const THROUGH = ['tasks', 'containers', 'remote'] as const;
export const SPANS = ['turn', 'conversation'] as const;

export type Level = (typeof LEVELS)[number];
export type Severity = (typeof SEVERITIES)[number];
export type Confidence = (typeof CONFIDENCES)[number];
export type FileAction = (typeof FILE_ACTIONS)[number];
export type Claim = (typeof CLAIMS)[number];
export type AskedDeed = (typeof DEEDS)[number];
/** A way by which a command is run that the agent has not spelt out for this machine. */
export type Through = (typeof THROUGH)[number];
export type RunKind = (typeof RUN_KINDS)[number];

export interface Evidence {
  /** `YYYY-MM-DD`. */
  date?: string;
  source?: (typeof EVIDENCE_SOURCES)[number];
  ref?: string;
  quote?: string;
  /** The id of the lesson that the scar was drafted from. After an `@` stands the version of its text. */
  lesson?: string;
}

/** What to look for in a file. */
export type Content = ({ kind: 'text' } & TextQuery) | { kind: 'code'; query: CodeQuery };

export interface CommandMatcher {
  /** Alternatives, each a program and its leading words as written: `['npm', 'install']`. */
  run: string[][];
  /** Takes the place of all the rest, and `run` is then empty: a regex on the whole command line. */
  line?: Pattern;
  flags?: string[];
  withoutFlags?: string[];
  args?: Pattern;
  withoutArgs?: Pattern;
  via?: string[][];
  withoutVia?: string[][];
  /** `NAME` or `NAME=value`, set for the command. */
  env?: string[];
  withoutEnv?: string[];
  cwd?: Globs;
  pipedTo?: string[];
  fromPath?: boolean;
  values?: OptionValue[];
  withoutValues?: OptionValue[];
  background?: boolean;
  unquoted?: Pattern;
  /** It narrows nothing: the matcher is tried on what runs beyond these too. */
  through?: Through[];
}

export interface OptionValue {
  /** With its dashes. */
  flag: string;
  pattern: Pattern;
}

/** A certain command, or any run of a kind. */
export type WantedRun = { matcher: CommandMatcher } | { runKind: RunKind };

export interface ToolMatcher {
  name?: Pattern | 'subagent';
  input?: Pattern;
  without?: Pattern;
}

/** A trigger's own conditions count together with its scar's. */
export type Trigger = BareTrigger & { if?: Condition[]; unless?: Condition[] };

type BareTrigger =
  | Content
  | { kind: 'removed'; content: Content }
  /** For a recorded miss that has no usable pattern. `words` are in lower case. */
  | { kind: 'keywords'; words: string[]; fewest: number }
  | { kind: 'file'; actions: FileAction[]; minLines?: number }
  | { kind: 'command'; matcher: CommandMatcher }
  /** With `required`, it fires on a message that does not match. */
  | { kind: 'message'; pattern: Pattern; required: boolean; of?: (typeof MESSAGE_OWNERS)[number] }
  | ({ kind: 'tool' } & ToolMatcher)
  | { kind: 'prompt'; pattern: Pattern }
  | { kind: 'reply'; pattern: Pattern }
  | { kind: 'claims'; claims: Claim[] }
  | { kind: 'piped'; checks: Claim[] }
  /** `file` is absolute. */
  | { kind: 'script'; file: string };

export type Condition =
  | { kind: 'found'; content: Content; paths?: Globs; languages: string[] }
  /** Every one of `commands` must have succeeded. */
  | { kind: 'ran'; commands: (WantedRun & { since?: Globs })[] }
  /** Any of `commands` has failed. */
  | { kind: 'failed'; commands: WantedRun[] }
  | { kind: 'read'; paths: Globs }
  | { kind: 'used'; tool: ToolMatcher }
  | { kind: 'in_base'; inBase: boolean }
  | { kind: 'changed'; paths: Globs }
  /** Without `pattern`, the user has spelled out the command or asked for one of `deeds`. */
  | { kind: 'asked'; pattern?: Pattern; deeds?: AskedDeed[] }
  | { kind: 'has_tests'; hasTests: boolean }
  | { kind: 'branch'; names: Globs }
  | { kind: 'path'; pattern: Pattern }
  | { kind: 'contains'; pattern: Pattern }
  | { kind: 'dirty'; dirty: boolean }
  | { kind: 'generated'; generated: boolean };

export type TriggerOf<Kind extends Trigger['kind']> = Extract<Trigger, { kind: Kind }>;
export type ConditionOf<Kind extends Condition['kind']> = Extract<Condition, { kind: Kind }>;

export type Origin = 'project' | 'personal' | 'builtin';

export interface Scar {
  id: string;
  /** Absolute. */
  file: string;
  origin: Origin;
  /** Changes when the check does, and not when only its level, words or evidence do. */
  version: string;
  title: string;
  /** What the agent is told, with `{NAME}` and `{found}` still to fill in. */
  message: string;
  level: Level;
  severity: Severity;
  confidence: Confidence;
  category?: string;
  when: 'now' | 'stop';
  /** It is a reminder: it fires at most once in this span, and fails no check. */
  once?: (typeof SPANS)[number];
  /** Enforced on an agent's actions, and not on commits and diffs, whose author is unknown. */
  agentOnly?: boolean;
  /** The level to go back to, for a scar that `scars disable` switched off. */
  disabledFrom?: Level;
  /** The level in its file, for a scar of a pack to which the config's `levels` gives another. */
  packLevel?: Level;
  paths?: Globs;
  /** Canonical names; empty means any file. */
  languages: string[];
  /** Any may fire. Empty for a note. */
  triggers: Trigger[];
  if: Condition[];
  unless: Condition[];
  evidence: Evidence[];
  /** The tool or file that it was recorded in or imported from. Such a check needs no examples. */
  imported?: string;
}

export function isNote(scar: Scar): boolean {
  return scar.triggers.length === 0;
}

export function isAtLeast(level: Level, floor: Level): boolean {
  return LEVELS.indexOf(level) >= LEVELS.indexOf(floor);
}
