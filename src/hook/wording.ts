// What the agent and the user are told. Every line costs tokens, so there are few.

import type { Finding } from '../engine/judge.js';
import { triggerKind } from '../engine/kinds.js';
import { describeProblem, type Problem } from '../errors.js';
import { MESSAGE_MARK } from '../hosts/adapter.js';
import { safeQuote } from '../syntax/secrets.js';
import { oneLine, stripEscapes, truncate } from '../syntax/text.js';

/** Past these, one answer costs more tokens than it teaches. The rest is counted, or cut. */
const MOST_MESSAGES = 8;
const MOST_PLACES = 3;
const LONGEST_MESSAGE = 800;
const LONGEST_CODE = 100;
const LONGEST_PROBLEM = 400;

export const LEADS = {
  denied: 'This was stopped, because it repeats a known mistake:',
  reminded: 'This was stopped once, for a reminder. Take it into account, and then try again:',
  asked: 'This needs your approval:',
  cannotAsk: "This needs the user's approval. Ask the user, and do not work around it:",
  warned: 'That went ahead, but it repeats a known mistake:',
  remindedAfter: 'That went ahead. A reminder:',
  written: 'That command wrote something that repeats a known mistake. Mend it:',
  prompted: 'A scar applies to this request:',
  remindedAtEnd: 'Before you finish, a reminder:',
  sentBack: 'Before you finish, mend this:',
  lastTurn: 'Your last turn ended with this unmet:',
  unmet: 'The agent finished with this unmet:',
  unclear: 'This is new, but it is not clear who wrote it, so the agent was not sent back:',
  unfinished: 'A subagent is still at work, so the agent was not sent back for this yet:',
  notes: 'Learned earlier about these files:',
  weakened: 'These scars changed during the turn:',
} as const;

export function say(lead: string, lines: readonly string[]): string | undefined {
  return lines.length > 0 ? [`${MESSAGE_MARK} ${lead}`, ...lines].join('\n') : undefined;
}

export function messageLine(id: string, message: string): string {
  return `- ${id}: ${truncate(stripEscapes(message), LONGEST_MESSAGE)}`;
}

/** Each message once, with the first places where it applies. */
export function findingLines(findings: readonly Finding[]): string[] {
  const placesByMessage = new Map<string, Set<string>>();
  for (const finding of findings) {
    const message = messageLine(finding.scar.id, finding.message);
    placesByMessage.set(message, (placesByMessage.get(message) ?? new Set<string>()).add(placeLine(finding)));
  }
  const lines = [...placesByMessage].map(([message, places]) =>
    [message, ...limited([...places], MOST_PLACES, '    ')].join('\n'),
  );
  // A reminder that is left out now would never be given.
  return findings.some(({ scar }) => scar.once) ? lines : limited(lines, MOST_MESSAGES, '- ');
}

/** A reminder is no mistake, so a message that holds nothing else has a lead of its own. */
export function tell(findings: readonly Finding[], lead: string, reminderLead: string): string | undefined {
  return say(findings.every(({ scar }) => scar.once) ? reminderLead : lead, findingLines(findings));
}

function placeLine({ path, line, code, trigger }: Finding): string {
  const { about, side } = triggerKind(trigger);
  // The code of a finding about a file names the file already.
  const place = path && about !== 'file' ? `${path}${line ? `:${line}` : ''}: ` : '';
  return `    ${stripEscapes(place)}${side === 'before' ? 'removed ' : ''}${oneLine(safeQuote(code, LONGEST_CODE))}`;
}

export function problemNotice(problems: readonly Problem[]): string | undefined {
  const lines = problems.map((problem) => `- ${safeQuote(describeProblem(problem), LONGEST_PROBLEM)}`);
  return say('Not everything is being checked (see `scars doctor`):', limited(lines, MOST_MESSAGES, '- '));
}

export function together(...texts: (string | undefined)[]): string | undefined {
  return [...new Set(texts)].filter(Boolean).join('\n\n') || undefined;
}

function limited(lines: string[], most: number, indent: string): string[] {
  return lines.length > most ? [...lines.slice(0, most), `${indent}and ${lines.length - most} more`] : lines;
}
