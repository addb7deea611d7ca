// Why a scar fires on an event, or does not. The reasons are those that the engine gives as it judges.
import { messageOf } from '../errors.js';
import { isNote, type Scar, type Trigger } from '../scar/types.js';
import { safeQuote } from '../syntax/secrets.js';
import { oneLine } from '../syntax/text.js';
import { whyNoMatch } from '../syntax/tree/near-miss.js';
import { describeContent } from './describe.js';
import { documentOf } from './documents.js';
import type { AgentEvent } from './events.js';
import { emptyJudgement, type Finding, judgeTrigger } from './judge.js';
import { contentOf, triggerKind } from './kinds.js';
import { judgeEdit } from './violation.js';
import type { World } from './world.js';

export interface ScarExplanation {
  fires: boolean;
  /** Whole sentences. For a scar with several triggers that could judge the event, a line for each. */
  why: string;
}

/** Enough to recognise a match by, and to hold a reason that quotes a command. */
const LONGEST_CODE = 120;
const LONGEST_REASON = 600;
/** A file may have many matches, which mostly fail for one reason. */
const MOST_REASONS = 3;

const EVENT_NAMES: Record<AgentEvent['kind'], string> = {
  change: 'a change to a file',
  read: 'a read of a file',
  command: 'a command',
  message: 'a commit message',
  tool: 'a tool call',
  result: "a command's result",
  prompt: 'a prompt',
  reply: 'a reply',
};

/** A scar that waits for the end of the turn is judged as if the turn ended with this event. It never throws. */
export function explainScar(scar: Scar, event: AgentEvent, world: World): ScarExplanation {
  if (isNote(scar)) return { fires: false, why: 'It is a note: without `match`, it never fires.' };
  if (scar.level === 'off') return { fires: false, why: 'Its `level` is off.' };
  const [finding] = judgeEdit([scar], event, world).findings;
  if (finding) return { fires: !finding.mention, why: describeFinding(finding) };
  const concerned = scar.triggers.filter(({ kind }) => triggerKind(kind).events.includes(event.kind));
  if (concerned.length === 0) {
    const triggers = new Set(scar.triggers.map((trigger) => triggerKind(trigger.kind).describe(trigger)));
    return { fires: false, why: `This is ${EVENT_NAMES[event.kind]}. It fires on ${[...triggers].join(', or ')}.` };
  }
  const reasons = [...new Set(concerned.map((trigger) => whySilent(trigger, scar, event, world)))];
  return { fires: false, why: reasons.join('\n') };
}

function describeFinding({ scar, path, line, code, detail, mention }: Finding): string {
  const place = path && line ? ` at ${path}:${line}` : '';
  return [
    `It matches \`${oneLine(safeQuote(code, LONGEST_CODE))}\`${place}.`,
    detail,
    mention && 'That is too weak to act on, so only the user is told.',
    scar.once && `It is a reminder, given once a ${scar.once}.`,
    scar.when === 'stop' && 'It fires if that still holds at the end of the turn.',
  ]
    .filter(Boolean)
    .join(' ');
}

function whySilent(trigger: Trigger, scar: Scar, event: AgentEvent, world: World): string {
  const notes = new Set<string>();
  const judgement = emptyJudgement();
  const note = (why: string): void => void notes.add(oneLine(safeQuote(why, LONGEST_REASON)));
  try {
    judgeTrigger(trigger, { scar, event, world, note }, judgement);
    if (notes.size > 0) return [...notes].slice(0, MOST_REASONS).join(' ');
    // Only `judgeEdit` knows of conflicts.
    if (judgement.findings.length > 0) return 'The match stood on one side of a merge conflict, so it is not new.';
    const sought = triggerKind(trigger.kind).describe(trigger);
    if (judgement.skipped.length > 0) return `Too little is known here to tell whether this is ${sought}.`;
    return (judgement.covered.length > 0 && whyNotFound(trigger, event)) || `This is not ${sought}.`;
  } catch (error) {
    return messageOf(error);
  }
}

function whyNotFound(trigger: Trigger, event: AgentEvent): string | undefined {
  const content = contentOf(trigger);
  const { side } = triggerKind(trigger.kind);
  if (!content || !side || event.kind !== 'change') return undefined;
  const nearMiss = content.kind === 'code' ? whyNoMatch(content.query, event.path, documentOf(event, side)) : undefined;
  const verb = side === 'after' ? 'matches' : 'matched';
  return [`Nothing in ${event.path} ${verb} ${describeContent(content)}.`, nearMiss].filter(Boolean).join(' ');
}
