// A fix as an author needs to see it: the diff, and the whole functions that it changed.
import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { ScarsError } from '../../errors.js';
import { Document, type Match } from '../../syntax/document.js';
import { dialectOf, languageOf } from '../../syntax/languages/index.js';
import { compileQuery } from '../../syntax/tree/compile.js';
import { isTestFile } from '../fixes/fix.js';
import type { FixedCode } from '../proof/incident.js';
import type { Study } from './lesson.js';

const CONTEXT_LINES = 3;
/** Past this many edited lines a file was rewritten, and its diff shows no single mistake. */
const MOST_EDITS = 1000;
const MOST_FUNCTIONS = 4;
const LONGEST_FUNCTION_LINES = 120;
/** Of a longer one, this many lines on each side of the change are shown. */
const NEAR_LINES = 30;

type Span = Pick<Match, 'line' | 'endLine'>;

export function describeFix({ files }: FixedCode): Study['parts'] {
  const patched = files.map(({ path, before, after }) => {
    const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITS };
    return {
      path,
      before,
      hunks: structuredPatch(path, path, before ?? '', after ?? '', '', '', options)?.hunks ?? [],
    };
  });
  const code = patched.filter(({ path }) => !isTestFile(path));
  const tests = patched.filter(({ path }) => isTestFile(path));
  const functions = code.flatMap(({ path, before, hunks }) =>
    before ? functionsAround(path, before, hunks.map(firstChangedLine)) : [],
  );
  // Tests come last, because a brief that is too long loses its end.
  return [
    { heading: 'The fix', text: diffOf(code), tag: 'diff' },
    ...functions.slice(0, MOST_FUNCTIONS),
    { heading: 'What it changed in tests', text: diffOf(tests), tag: 'diff' },
  ];
}

function diffOf(files: readonly { path: string; hunks: StructuredPatchHunk[] }[]): string {
  return files
    .flatMap(({ path, hunks }) => [
      `--- ${path}`,
      ...hunks.flatMap(({ oldStart, newStart, lines }) => [`@@ -${oldStart} +${newStart} @@`, ...lines]),
    ])
    .join('\n');
}

function firstChangedLine({ oldStart, lines }: StructuredPatchHunk): number {
  return oldStart + lines.findIndex((line) => /^[-+]/.test(line));
}

/** For each line, the largest function around it that is still short enough to read. */
function functionsAround(path: string, text: string, lines: readonly number[]): Study['parts'] {
  const language = languageOf(path);
  const kinds = dialectOf(language)?.functions ?? [];
  if (kinds.length === 0) return [];
  try {
    const all = new Document(path, text).findCode(compileQuery({ any: kinds.map((kind) => ({ kind })) }));
    const short = all.filter(({ line, endLine }) => endLine - line < LONGEST_FUNCTION_LINES);
    const around: Span[] = [];
    for (const at of lines) {
      const holds = ({ line, endLine }: Span): boolean => line <= at && at <= endLine;
      if (around.some(holds)) continue;
      const long = all.find(holds);
      const near = long && {
        line: Math.max(long.line, at - NEAR_LINES),
        endLine: Math.min(long.endLine, at + NEAR_LINES),
      };
      const span = short.find(holds) ?? near;
      if (span) around.push(span);
    }
    return around.map(({ line, endLine }) => ({
      heading: `Before the fix: ${path}:${line}`,
      text: text
        .split('\n')
        .slice(line - 1, endLine)
        .join('\n'),
      tag: language,
    }));
  } catch (error) {
    // A file that is too large to parse still has its diff.
    if (error instanceof ScarsError) return [];
    throw error;
  }
}
