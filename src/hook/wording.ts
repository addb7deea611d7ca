// What the agent and the user are told. Every line costs tokens, so there are few.
import type { Finding } from '../engine/judge.js';
import { describeProblem, type Problem } from '../errors.js';
import { MESSAGE_MARK } from '../hosts/adapter.js';
import { safeQuote } from '../syntax/secrets.js';
import { oneLine, stripEscapes, truncate } from '../syntax/text.js';

const MOST_LESSONS = 8;
const MOST_PLACES = 3;
const LONGEST_LESSON = 800;
const LONGEST_CODE = 100;

export const LEADS = {
  denied: 'This was stopped, because it repeats a known mistake:',
  asked: 'This needs your approval:',
  cannotAsk: "This needs the user's approval. Ask the user, and do not work around it:",
  warned: 'That went ahead, but it repeats a known mistake:',
  written: 'That command wrote something that repeats a known mistake. Mend it:',
  prompted: 'A lesson applies to this request:',
  sentBack: 'Before you finish, mend this:',
  lastTurn: 'Your last turn ended with this unmet:',
  unmet: 'The agent finished with this unmet:',
  notes: 'Learned earlier about these files:',
  weakened: 'These scars changed during the turn:',
} as const;

export function say(lead: string, lines: readonly string[]): string | undefined {
  return lines.length > 0 ? [`${MESSAGE_MARK} ${lead}`, ...lines].join('\n') : undefined;
}

export function lessonLine(id: string, message: string): string {
  return `- ${id}: ${truncate(stripEscapes(message), LONGEST_LESSON)}`;
}

/** Each lesson once, with the first places where it applies. */
export function findingLines(findings: readonly Finding[]): string[] {
  const lessons = new Map<string, Set<string>>();
  for (const { scar, message, path, line, code, trigger } of findings) {
    const lesson = lessonLine(scar.id, message);
    const place = path && trigger !== 'file' ? `${path}${line ? `:${line}` : ''}: ` : '';
    const places = lessons.get(lesson) ?? new Set();
    lessons.set(
      lesson,
      places.add(
        `    ${stripEscapes(place)}${trigger === 'removed' ? 'removed ' : ''}${oneLine(safeQuote(code, LONGEST_CODE))}`,
      ),
    );
  }
  const lines = [...lessons].map(([lesson, places]) =>
    [lesson, ...limited([...places], MOST_PLACES, '    ')].join('\n'),
  );
  return limited(lines, MOST_LESSONS, '- ');
}

export function problemNotice(problems: readonly Problem[]): string | undefined {
  const lines = problems.map((problem) => `- ${safeQuote(describeProblem(problem), 400)}`);
  return say('Not everything is being checked (see `scars doctor`):', limited(lines, MOST_LESSONS, '- '));
}

export function together(...texts: (string | undefined)[]): string | undefined {
  return [...new Set(texts)].filter(Boolean).join('\n\n') || undefined;
}

function limited(lines: string[], most: number, indent: string): string[] {
  return lines.length > most ? [...lines.slice(0, most), `${indent}and ${lines.length - most} more`] : lines;
}
