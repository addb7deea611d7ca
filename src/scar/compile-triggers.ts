import { ScarsError } from '../errors.js';
import { dirname, resolve } from '../syntax/paths.js';
import { compilePattern } from '../syntax/regex/compile.js';
import { compileCommandOrLine } from './compile-command.js';
import { compileConditions, compileTool } from './compile-conditions.js';
import { compileCode, compileContent, compileText } from './compile-content.js';
import { compileKeys, KeyError, type KeyTable, listOf, optional, type ScarSetting, under } from './keys.js';
import type { TriggerSpec } from './schema.js';
import type { Trigger } from './types.js';

/** The keys that narrow a trigger, and the triggers that each may stand beside. */
const BESIDE = {
  min_lines: ['file', 'code'],
  language: ['code', 'text'],
  requires: ['code', 'text'],
  skip: ['text'],
  in: ['code'],
  outside: ['code'],
  after_guard: ['code'],
  without_guard: ['code'],
} satisfies { [Key in keyof TriggerSpec]: string[] };

type TriggerKeys = Omit<TriggerSpec, keyof typeof BESIDE | 'if' | 'unless'>;

const TRIGGER_KEYS: KeyTable<TriggerKeys, Trigger | Trigger[], ScarSetting & { spec: TriggerSpec }> = {
  text: (_, setting) => compileText(setting.spec, setting),
  code: (_, setting) => compileCode(setting.spec, setting),
  removed: (content, setting) => ({ kind: 'removed', content: compileContent(content, setting) }),
  file: (actions, { spec }) => ({ kind: 'file', actions: listOf(actions), minLines: spec.min_lines }),
  command: (commands) => listOf(commands).map((one) => ({ kind: 'command', matcher: compileCommandOrLine(one) })),
  message: compileMessage,
  tool: (tool) => ({ kind: 'tool', ...compileTool(tool) }),
  prompt: (regex) => ({ kind: 'prompt', pattern: compilePattern(regex) }),
  reply: (reply) =>
    typeof reply === 'string'
      ? { kind: 'reply', pattern: compilePattern(reply) }
      : { kind: 'claims', claims: listOf(reply.claims) },
  piped: (checks) => ({ kind: 'piped', checks: listOf(checks) }),
  script: (path, { file }) => ({ kind: 'script', file: resolve(dirname(file), path) }),
};

export function compileTrigger(written: TriggerSpec, setting: ScarSetting): Trigger[] {
  const isOnlySize = written.min_lines !== undefined && keysOf(written).length === 0;
  const spec: TriggerSpec = isOnlySize ? { ...written, file: ['create', 'edit'] } : written;
  const [key, second] = keysOf(spec);
  if (key === undefined)
    throw new ScarsError('The trigger is empty.', `Give it one of: ${Object.keys(TRIGGER_KEYS).join(', ')}.`);
  if (second)
    throw new KeyError(
      [second],
      `"${key}" and "${second}" are two triggers. Write them as a list, each behind "- ", or make one a condition.`,
    );
  for (const [narrowing, triggers] of Object.entries(BESIDE)) {
    if (!(narrowing in spec) || triggers.includes(key)) continue;
    const advice = narrowing === 'language' ? ' Move it out of "match".' : '';
    throw new KeyError([narrowing], `Here "${narrowing}" goes beside "${triggers.join('" or "')}".${advice}`);
  }
  const conditions = {
    if: under('if', () => optional(spec.if, (all) => compileConditions(all, setting))),
    unless: under('unless', () => optional(spec.unless, (all) => compileConditions(all, setting))),
  };
  // `code` and `text` read the keys beside them too, and name the faulty one themselves.
  const withNeighbours = key === 'code' ? compileCode : key === 'text' ? compileText : undefined;
  const triggers = withNeighbours
    ? [withNeighbours(spec, setting)]
    : compileKeys(spec, TRIGGER_KEYS, { ...setting, spec }).flat();
  return spec.if || spec.unless ? triggers.map((trigger) => ({ ...trigger, ...conditions })) : triggers;
}

function keysOf(spec: TriggerSpec): string[] {
  return Object.keys(spec).filter((key) => key in TRIGGER_KEYS);
}

function compileMessage(message: NonNullable<TriggerSpec['message']>): Trigger {
  if (typeof message === 'string') return { kind: 'message', pattern: compilePattern(message), required: false };
  const required = 'must_match' in message;
  const pattern = compilePattern(required ? message.must_match : message.matches);
  return { kind: 'message', pattern, required, of: message.of };
}
