// Every trigger and condition, and the questions that their facts answer about a scar.

import { ScarsError } from '../errors.js';
import type { Condition, ConditionOf, Content, Scar, Trigger, TriggerOf } from '../scar/types.js';
import { asked } from './conditions/asked.js';
import { failed, read, used } from './conditions/conversation.js';
import { contains, generated, inBase, path } from './conditions/file.js';
import { found } from './conditions/found.js';
import { hasTests } from './conditions/has-tests.js';
import { ran } from './conditions/ran.js';
import { branch, changed, dirty } from './conditions/repository.js';
import type { AgentEvent } from './events.js';
import type { ConditionKind, Need, TriggerKind } from './scope.js';
import { claimsTrigger } from './triggers/claims.js';
import { commandTrigger } from './triggers/command.js';
import { contentTrigger, removedTrigger } from './triggers/content.js';
import { fileTrigger } from './triggers/file.js';
import { keywordsTrigger } from './triggers/keywords.js';
import { messageTrigger } from './triggers/message.js';
import { pipedTrigger } from './triggers/piped.js';
import { scriptTrigger } from './triggers/script.js';
import { toolTrigger } from './triggers/tool.js';
import { promptTrigger, replyTrigger } from './triggers/words.js';

const TRIGGERS: { [Kind in Trigger['kind']]: TriggerKind<TriggerOf<Kind>> } = {
  text: contentTrigger,
  code: contentTrigger,
  removed: removedTrigger,
  keywords: keywordsTrigger,
  file: fileTrigger,
  command: commandTrigger,
  message: messageTrigger,
  tool: toolTrigger,
  prompt: promptTrigger,
  reply: replyTrigger,
  claims: claimsTrigger,
  piped: pipedTrigger,
  script: scriptTrigger,
};

const CONDITIONS: { [Kind in Condition['kind']]: ConditionKind<ConditionOf<Kind>> } = {
  found,
  ran,
  failed,
  read,
  used,
  in_base: inBase,
  has_tests: hasTests,
  changed,
  asked,
  branch,
  dirty,
  generated,
  path,
  contains,
};

export function triggerKind(kind: Trigger['kind']): TriggerKind<Trigger> {
  return TRIGGERS[kind];
}

/** For a name from a log, which another version may have written. */
export function triggerKindNamed(name: string | undefined): TriggerKind<Trigger> | undefined {
  return name !== undefined && Object.hasOwn(TRIGGERS, name) ? triggerKind(name as Trigger['kind']) : undefined;
}

export function conditionKind(kind: Condition['kind']): ConditionKind<Condition> {
  return CONDITIONS[kind];
}

/** Its own, and those of its triggers. */
export function conditionsOf(scar: Scar): Condition[] {
  return [scar, ...scar.triggers].flatMap((owner) => [...(owner.if ?? []), ...(owner.unless ?? [])]);
}

/**
 * The conditions under `side` that bear on a trigger. As with `paths`, the scar's conditions on a file bear only on its
 * triggers on files. It throws a `ScarsError` on one that has no such trigger to bear on.
 */
export function conditionsFor(trigger: Trigger, scar: Scar, side: 'if' | 'unless'): Condition[] {
  const own = trigger[side] ?? [];
  const hasFile = ({ kind }: Trigger): boolean => TRIGGERS[kind].events.includes('change');
  if (hasFile(trigger)) return [...own, ...scar[side]];
  const isAboutFile = ({ kind }: Condition): boolean => CONDITIONS[kind].isAboutFile;
  const stray = [...own, ...(scar.triggers.some(hasFile) ? [] : scar[side])].find(isAboutFile);
  if (!stray) return [...own, ...scar[side].filter((condition) => !isAboutFile(condition))];
  throw new ScarsError(
    `\`${side}: ${stray.kind}\` asks about a file, and \`${trigger.kind}\` judges none.`,
    'Remove the condition. A command is narrowed by its own keys, such as `args` and `cwd`, and a commit by `changed`.',
  );
}

export function contentOf(trigger: Trigger): Content | undefined {
  return triggerKind(trigger.kind).contentOf(trigger);
}

export function needs(scar: Scar, need: Need): boolean {
  return (
    scar.triggers.some(({ kind }) => TRIGGERS[kind].needs.includes(need)) ||
    conditionsOf(scar).some(({ kind }) => CONDITIONS[kind].needs.includes(need))
  );
}

/** The languages whose parsers a scar may call for. */
export function parsedLanguages(scar: Scar): string[] {
  const own = scar.triggers.flatMap((trigger) => {
    const content = contentOf(trigger);
    return content?.kind === 'code' ? (content.query.languages ?? scar.languages) : [];
  });
  return [
    ...new Set(own),
    ...conditionsOf(scar).flatMap((condition) => conditionKind(condition.kind).parses(condition)),
  ];
}

export function judgesEvent(scar: Scar, event: AgentEvent['kind']): boolean {
  return scar.triggers.some(({ kind }) => TRIGGERS[kind].events.includes(event));
}

export function readsContent(scar: Scar): boolean {
  return scar.triggers.some(({ kind }) => TRIGGERS[kind].about === 'content');
}

export function watchesFiles(scar: Scar): boolean {
  return scar.triggers.some(({ kind }) => TRIGGERS[kind].about === 'file');
}

export function judgesFiles(scar: Scar): boolean {
  return scar.triggers.some(({ kind }) => TRIGGERS[kind].inCommits === 'files');
}

export function judgesMessages(scar: Scar): boolean {
  return scar.triggers.some(({ kind }) => TRIGGERS[kind].inCommits === 'message');
}
