// Changes to the gap log's text that leave every other line as it was.
import { ScarsError } from '../../errors.js';
import { readOutline } from '../../syntax/outline.js';
import { safeQuote } from '../../syntax/secrets.js';
import { oneLine } from '../../syntax/text.js';
import { type Gap, isResolvedHeading, type LoggedGap, parseGapLog } from './log.js';
import { STAGES } from './stages.js';

const LONGEST_TEXT = 1000;

const EMPTY_LOG = `# Gaps

What a later stage caught, and an earlier one should have. \`scars gap\` adds a line; \`scars gaps\` proposes fixes.
Stages: ${STAGES.join(', ')}.

## Resolved
`;

/** Text for one line of the log. */
export function toEntryText(text: string): string {
  return safeQuote(oneLine(text), LONGEST_TEXT);
}

export function formatEntry({ date, should_have, caught_by, text }: Gap): string {
  return `- ${date ? `[${date}] ` : ''}${should_have} → ${caught_by}: ${uncommented(text)}`;
}

/** After the last open gap; failing that, above the Resolved heading. */
export function withGap(log: string, gap: Gap, file: string): string {
  const text = log.trim() ? log : EMPTY_LOG;
  const lines = linesOf(text);
  const { open } = parseGapLog(text, file);
  const last = open.at(-1);
  const entry = formatEntry(gap);
  const heading = readOutline(text).headings.find(isResolvedHeading);
  if (last) lines.splice(last.endLine, 0, entry);
  else insertParagraph(lines, heading ? heading.line - 1 : lines.length, [entry]);
  const changed = `${lines.join('\n')}\n`;
  if (parseGapLog(changed, file).open.length !== open.length + 1) throw hiddenError(file);
  return changed;
}

/** Moves each gap's own lines to the end of the Resolved section, with a line on what fixed it. */
export function withResolved(text: string, moves: readonly { gap: LoggedGap; note: string }[], file: string): string {
  const lines = linesOf(text);
  const moved = moves.flatMap(({ gap, note }) => {
    const own = lines.slice(gap.line - 1, gap.endLine);
    const indent = /^[ \t]*/.exec(own[0] ?? '')?.[0] ?? '';
    return [
      ...own.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)),
      `  ${uncommented(note)}`,
    ];
  });
  for (const { gap } of moves.toSorted((a, b) => b.gap.line - a.gap.line)) {
    lines.splice(gap.line - 1, gap.endLine - gap.line + 1);
    if (lines[gap.line - 2] === '' && lines[gap.line - 1] === '') lines.splice(gap.line - 1, 1);
  }
  const { headings, items } = readOutline(lines.join('\n'));
  const section = headings.findIndex(isResolvedHeading);
  const last = items.findLast(({ under }) => under.some(isResolvedHeading));
  if (last) lines.splice(last.endLine, 0, ...moved);
  else if (section === -1) insertParagraph(lines, lines.length, ['## Resolved', '', ...moved]);
  else insertParagraph(lines, (headings[section + 1]?.line ?? lines.length + 1) - 1, moved);
  const changed = `${lines.join('\n')}\n`;
  const count = (log: string): number => parseGapLog(log, file).resolved.length;
  if (count(changed) !== count(text) + moves.length) throw hiddenError(file);
  return changed;
}

function linesOf(text: string): string[] {
  return text.replace(/[\r\n]$/, '').split(/[\r\n]/);
}

function insertParagraph(lines: string[], at: number, paragraph: readonly string[]): void {
  const spaceFrom = (neighbour: string | undefined): string[] => (neighbour?.trim() ? [''] : []);
  lines.splice(at, 0, ...spaceFrom(lines[at - 1]), ...paragraph, ...spaceFrom(lines[at]));
}

/** An open comment would hide the rest of the log. */
function uncommented(text: string): string {
  return text.replaceAll('<!--', '<\\!--');
}

function hiddenError(file: string): ScarsError {
  return new ScarsError(
    `${file} is unchanged, because it ends in a comment or code block that is never closed.`,
    'Close it with --> or ```.',
  );
}
