// Reads the gap log. The hook does so at the start of a session, so this imports nothing heavy.

import fs from 'node:fs';
import { type Problem, ScarsError } from '../../errors.js';
import { readText } from '../../project/files.js';
import { leadsOut } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { parseDate } from '../../syntax/dates.js';
import { type Heading, type Item, readOutline } from '../../syntax/outline.js';
import { join } from '../../syntax/paths.js';
import { oneLine, truncate } from '../../syntax/text.js';
import { catcherNamed, STAGES, type Stage, stageNamed } from './stages.js';

/** Something that a later stage caught, and an earlier one should have. */
export interface Gap {
  /** `YYYY-MM-DD`, or null when the entry has no date that can be read. */
  date: string | null;
  should_have: Stage;
  caught_by: Stage;
  text: string;
}

export interface LoggedGap extends Gap {
  line: number;
  endLine: number;
}

export interface GapLog {
  open: LoggedGap[];
  resolved: LoggedGap[];
  problems: Problem[];
}

/** The last two are what is left of `→` in a file saved, or opened and saved, as Windows-1252. */
const ARROW = /-{1,2}>|[=–—]>|-&gt;|&rarr;|[→⇒⟶➔➜➡]|â†’|\?/;
const CHECKBOX = /^\[([ xX])\]\s*/;
/** What may be a date at an entry's start: in square brackets, in round ones, or bare. */
const DATED = /^[*_`]*(?:\\?\[([^\]\\]{0,40})\\?\]|\(([^)]{0,40})\)|(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}))/;
const FORM = 'Write it as: - [2026-03-12] test → ci: what happened';

export function gapLogFile(project: Project): string {
  const inherited = join(project.root, '.claude/workflow-gaps.md');
  return fs.existsSync(inherited) ? inherited : join(project.scarsDir, 'gaps.md');
}

/** It throws a `ScarsError` when the file cannot be read at all. */
export function readGapLog(project: Project): GapLog {
  const file = gapLogFile(project);
  const name = displayPath(project, file);
  if (leadsOut(project, file))
    throw new ScarsError(`${name} is a link that leads out of the project.`, 'Replace the link with a real file.');
  const text = readText(file);
  if (text === undefined) throw new ScarsError(`${name} is not a text file.`, 'Save it as UTF-8.');
  return parseGapLog(text ?? '', name);
}

export function parseGapLog(text: string, file: string): GapLog {
  const log: GapLog = { open: [], resolved: [], problems: [] };
  for (const item of readOutline(text).items) {
    const isResolved = item.under.some(isResolvedHeading) || /^(?:\[x\]|~~)/i.test(item.text);
    const { gap, fault } = readEntry(item);
    if (gap) (isResolved ? log.resolved : log.open).push(gap);
    if (fault && !isResolved) log.problems.push({ file, line: item.line, message: fault });
  }
  return log;
}

export function isResolvedHeading({ text }: Heading): boolean {
  return /^[^\p{L}]*resolved\b/iu.test(text);
}

/** A list item with neither a date nor a stage is the reader's own remark. */
function readEntry({ text, line, endLine }: Item): { gap?: LoggedGap; fault?: string } {
  const entry = oneLine(text).replace(CHECKBOX, '').replace(/^~~/, '');
  const [stamp = '', ...spellings] = DATED.exec(entry) ?? [];
  const written = spellings.join('');
  const rest = entry.slice(stamp.length).replace(/^[\s*_`:—–-]+/, '');
  const [, head = '', what = ''] = /^(.{0,80}?)(?:[:：]| [—–-] )(.*)$/.exec(rest) ?? [];
  const names = head.split(ARROW);
  const shouldHave = stageNamed(names[0] ?? '');
  const caughtBy = catcherNamed(names[1] ?? '', shouldHave);
  if (names.length !== 2 || !shouldHave || !caughtBy) {
    const isMeant = /\d/.test(written) || (names.length === 2 && (shouldHave ?? caughtBy) !== undefined);
    return isMeant ? { fault: faultOf(names) } : {};
  }
  const date = parseDate(written) ?? null;
  const said = what.replace(/^[*_`]+(?= )/, '').trim();
  return {
    gap: { date, should_have: shouldHave, caught_by: caughtBy, text: said.replaceAll('<\\!--', '<!--'), line, endLine },
    ...(written && !date && { fault: `The gap counts, but its date "${written}" is unclear. Write it as 2026-03-12.` }),
  };
}

function faultOf(names: readonly string[]): string {
  const unknown = names.length === 2 ? names.find((name) => !stageNamed(name)) : undefined;
  if (unknown === undefined) return `This entry is not counted. ${FORM}`;
  return `This entry is not counted: "${truncate(unknown.trim(), 40)}" is no stage. Choose from: ${STAGES.join(', ')}.`;
}
