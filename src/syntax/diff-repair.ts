// A diff that went through a terminal, a mail or an editor is rarely what a strict parser expects.
import { ScarsError } from '../errors.js';
import { normalizeText } from './text.js';

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes begin with one
const COLOUR = /\x1b\[[\d;]*[mK]/g;
const HUNK_HEADER = /^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@/;
const GIT_HEADER = /^(?:diff --git |(?:new|deleted) file mode |(?:rename|copy) (?:from|to) )/;
/** A commit's message follows, and may hold anything. */
const NEXT_PART = /^(?:commit|From) [0-9a-f]{7}/;
const HUNK_LINE = /^(?:[-+ \\]|$)/;
const MAIL_SIGNATURE = /^-- ?$/;

/**
 * Only the headers and hunks of `text`, without colours, with blank context restored and each hunk's lines counted
 * again. It throws a `ScarsError` on a hunk that cannot be placed.
 */
export function repairDiff(text: string): string {
  // Colours go first: git puts one between a carriage return and its line feed.
  const lines = normalizeText(text.replace(COLOUR, '')).replace(/\r+$/gm, '').split('\n');
  const kept: string[] = [];
  let isNamed = false;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (namesFile(lines, at)) {
      kept.push(line, lines[++at] ?? '');
      isNamed = true;
    } else if (GIT_HEADER.test(line)) kept.push(line);
    else if (line.startsWith('@@') && (isNamed || HUNK_HEADER.test(line))) {
      const body = lines.slice(at + 1, hunkEnd(lines, at, isNamed)).map((each) => each || ' ');
      const [, oldStart, , newStart] = HUNK_HEADER.exec(line) ?? [];
      const count = (marks: string): number => body.filter((each) => marks.includes(each.charAt(0))).length;
      kept.push(`@@ -${oldStart},${count(' -')} +${newStart},${count(' +')} @@`, body.join('\n'));
      at += body.length;
    } else if (NEXT_PART.test(line)) isNamed = false;
    else if (isNamed && /^\+(?!\+\+ )/.test(line)) throw damaged(at, 'an added line stands outside any hunk');
  }
  return `${kept.join('\n')}\n`;
}

function namesFile(lines: readonly string[], at: number): boolean {
  return ['--- ', '+++ ', '@@'].every((start, offset) => lines[at + offset]?.startsWith(start));
}

function hunkEnd(lines: readonly string[], at: number, isNamed: boolean): number {
  const header = HUNK_HEADER.exec(lines[at] ?? '');
  if (lines[at]?.startsWith('@@@')) throw damaged(at, 'this is the combined diff of a merge');
  if (!header) throw damaged(at, 'the hunk has no line numbers');
  if (!isNamed) throw damaged(at, 'no --- and +++ lines name the file of this hunk');
  const end = countedEnd(lines, at + 1, Number(header[2] ?? 1), Number(header[4] ?? 1)) ?? visibleEnd(lines, at + 1);
  if (end === at + 1) throw damaged(at, 'the hunk is empty');
  return end;
}

/** Where the header's counts say that the hunk ends, or undefined when they are wrong. */
function countedEnd(lines: readonly string[], start: number, oldCount: number, newCount: number): number | undefined {
  let [at, oldLeft, newLeft] = [start, oldCount, newCount];
  for (; oldLeft > 0 || newLeft > 0 || lines[at]?.startsWith('\\'); at++) {
    const line = lines[at];
    if (line === undefined || !HUNK_LINE.test(line)) return undefined;
    if (!/^[+\\]/.test(line)) oldLeft--;
    if (!/^[-\\]/.test(line)) newLeft--;
  }
  const goesOn = lines.slice(at, visibleEnd(lines, at)).some((line) => /^[-+]/.test(line));
  return oldLeft === 0 && newLeft === 0 && !goesOn ? at : undefined;
}

function visibleEnd(lines: readonly string[], start: number): number {
  let end = start;
  for (let at = start; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const signsMail = MAIL_SIGNATURE.test(line) && /^\w/.test(lines[at + 1] ?? '');
    if (!HUNK_LINE.test(line) || namesFile(lines, at) || signsMail) break;
    if (line !== '') end = at + 1;
  }
  return end;
}

function damaged(at: number, cause: string): ScarsError {
  return new ScarsError(`The diff cannot be read at line ${at + 1}: ${cause}.`, 'Make it again with `git diff`.');
}
