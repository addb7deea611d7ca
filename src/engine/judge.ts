import { messageOf, type Problem } from '../errors.js';
import type { Condition, Level, Scar, Trigger } from '../scar/types.js';
import type { TextQuery } from '../syntax/document.js';
import { maskSecrets } from '../syntax/secrets.js';
import { oneLine, truncate } from '../syntax/text.js';
import type { CodeQuery } from '../syntax/tree/query.js';
import { countAllows } from './allow.js';
import { coversPath } from './coverage.js';
import { documentOf } from './documents.js';
import type { AgentEvent } from './events.js';
import { conditionKind, conditionsFor, contentOf, readsContent, triggerKind } from './kinds.js';
import type { Hit, Scope } from './scope.js';
import type { World } from './world.js';

/** Of a value that fills a placeholder in a message. */
const LONGEST_VALUE = 120;

export interface Finding extends Hit {
  scar: Scar;
  level: Level;
  /** The scar's message, with its placeholders filled in. */
  message: string;
  /** The kind of trigger that fired. */
  trigger: Trigger['kind'];
}

export interface Judgement {
  findings: Finding[];
  /** The scars for which the event was an opportunity. */
  covered: Scar[];
  /** Those of them that needed a fact which the world did not know. */
  skipped: Scar[];
  problems: Problem[];
}

/**
 * Judges one event by every scar that is not off. It never throws: a scar that fails becomes a problem, and the
 * others are still judged. Callers choose the scars by `when`.
 */
export function judge(scars: readonly Scar[], event: AgentEvent, world: World): Judgement {
  const judgement = emptyJudgement();
  const active = scars.filter((scar) => scar.level !== 'off');
  announceQueries(active, event, world);
  for (const scar of active) {
    for (const trigger of scar.triggers) {
      try {
        judgeTrigger(trigger, { scar, event, world, peers: active }, judgement);
      } catch (error) {
        judgement.problems.push({ file: scar.file, message: messageOf(error) });
      }
    }
  }
  return judgement;
}

export function emptyJudgement(): Judgement {
  return { findings: [], covered: [], skipped: [], problems: [] };
}

/** Several judgements as one. A scar is listed once for each event that it covered. */
export function combine(judgements: readonly Judgement[]): Judgement {
  return {
    findings: judgements.flatMap(({ findings }) => findings),
    covered: judgements.flatMap(({ covered }) => covered),
    skipped: judgements.flatMap(({ skipped }) => skipped),
    problems: judgements.flatMap(({ problems }) => problems),
  };
}

/** Adds one trigger's verdict to a judgement. It throws when the scar is at fault. */
export function judgeTrigger(trigger: Trigger, scope: Scope, { findings, covered, skipped }: Judgement): void {
  const { scar, event, note } = scope;
  const kind = triggerKind(trigger.kind);
  if (!kind.events.includes(event.kind) || !kind.covers(trigger, scope)) return;
  addOnce(covered, scar);
  // An explanation says what matched, even where a condition then rules it out.
  if (!note && isRuledOutByPath(trigger, scope)) return;
  const hits = kind.find(trigger, scope);
  if (!hits) addOnce(skipped, scar);
  if (!hits?.length) return;
  if (event.kind === 'command' && countAllows(event.command, scar.id) > 0) {
    note?.('A `scars-allow` comment excuses the command.');
    return;
  }
  // Two triggers of one scar may point at the same place.
  const taken = new Set(scar.triggers.length > 1 ? findings.filter((each) => each.scar === scar).map(placeOf) : []);
  for (const hit of hits.filter((each) => !taken.has(placeOf(each)))) {
    const last = findings.at(-1);
    if (trigger.kind === 'command' && last?.scar === scar && isAnotherRound(hit, last)) continue;
    const holds = conditionsHold(trigger, hit, scope);
    if (holds === undefined) addOnce(skipped, scar);
    else if (holds)
      findings.push({ ...hit, scar, level: scar.level, trigger: trigger.kind, message: messageFor(scar, hit) });
  }
}

function conditionsHold(trigger: Trigger, hit: Hit, scope: Scope): boolean | undefined {
  let open: Condition | undefined;
  for (const side of ['if', 'unless'] as const) {
    for (const condition of conditionsFor(trigger, scope.scar, side)) {
      const kind = conditionKind(condition.kind);
      const holds = kind.holds(condition, hit, scope, side === 'unless');
      if (holds === undefined) open ??= condition;
      if (holds === undefined || holds === (side === 'if')) continue;
      const how = holds ? 'holds:' : 'fails: it is not so that';
      scope.note?.(`The trigger matches, but \`${side}: ${condition.kind}\` ${how} ${kind.describe(condition)}.`);
      return false;
    }
  }
  if (!open) return true;
  scope.note?.(`The trigger matches, but it is unknown here whether ${conditionKind(open.kind).describe(open)}.`);
  return undefined;
}

/** A trigger's own condition on the path is known before any search of the file, and may spare it. */
function isRuledOutByPath(trigger: Trigger, scope: Scope): boolean {
  const { event } = scope;
  if (trigger.kind !== 'text' || event.kind !== 'change' || (!trigger.if?.length && !trigger.unless?.length))
    return false;
  const says = (condition: Condition): boolean | undefined =>
    condition.kind === 'path'
      ? conditionKind('path').holds(condition, { code: '', path: event.path }, scope, false)
      : undefined;
  try {
    return Boolean(trigger.if?.some((each) => says(each) === false) || trigger.unless?.some(says));
  } catch {
    // A regex that runs away is reported when a match needs its answer.
    return false;
  }
}

function messageFor(scar: Scar, { message = scar.message, values = {}, detail }: Hit): string {
  const filled = message.replace(/\{(\w+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? truncate(maskSecrets(oneLine(values[name] ?? '')), LONGEST_VALUE) : whole,
  );
  return detail ? `${filled} ${detail}` : filled;
}

/** Names the queries that a change is about to meet, so that they share one walk of its tree and one watchdog. */
function announceQueries(scars: readonly Scar[], event: AgentEvent, world: World): void {
  if (event.kind !== 'change' || !event.after) return;
  const [queries, texts]: [CodeQuery[], TextQuery[]] = [[], []];
  for (const scar of scars) {
    if (!readsContent(scar) || !coversPath(scar, event.path)) continue;
    for (const trigger of scar.triggers) {
      const content = isRuledOutByPath(trigger, { scar, event, world }) ? undefined : contentOf(trigger);
      if (content?.kind === 'code') queries.push(content.query);
      else if (content) texts.push(content);
    }
  }
  documentOf(event, 'after').expect(queries, texts);
}

function placeOf({ path, line, code }: Hit): string {
  return line === undefined ? code : `${path}:${line}`;
}

/** A command in a loop fires once, however many of its rounds would. */
function isAnotherRound({ invocation }: Hit, { invocation: earlier }: Hit): boolean {
  return invocation?.text === earlier?.text && invocation?.cwd === earlier?.cwd;
}

function addOnce(scars: Scar[], scar: Scar): void {
  if (scars.at(-1) !== scar) scars.push(scar);
}
