import { anyRegex } from '../../../syntax/regex/word-list.js';

/** People put their own words before or after what they paste, so a long turn is read at both ends. */
const HEAD_CHARS = 2400;
const TAIL_CHARS = 1200;

/** Few people type more than this at once, or more than this in a paragraph beside a paste. */
const TYPED_CHARS = 1500;
const PARAGRAPH_CHARS = 600;
/** Stands for a fenced block, and is a `MACHINE_LINE`. */
const PASTE_MARK = '---';

const FENCED = /(```|""")[\s\S]*?(?:\1|$)/g;
/** What an editor or a person has set apart as a document: between tildes, or between tags on lines of their own. */
const SET_APART = /^~~~[\s\S]*?^~~~|^<([\w-]{1,40})(?: [^<>\n]{0,300})?>\n[\s\S]*?^<\/\1>/gm;
/** Programs that speak in sentences, and the head of a diff. */
const PROGRAM_LINE = /^(?:(?:hint|warning|remote): |(?:npm|pnpm|yarn) (?:warn|notice|error) |diff --git |@@ -\d)/;
const QUOTED = /`[^`\n]{1,200}`|"[^"\n]{1,200}"|“[^”\n]{1,200}”|「[^」\n]{1,80}」|https?:\/\/\S+|(?<= )--[a-z][\w-]*/g;
/** A line that was pasted from a program, and not typed. */
const MACHINE_LINE = anyRegex([
  /^\s{0,40}[$>❯➜│┃╭╰┏┡└├─━═⏺⎿]/, // a prompt, or the frame of a terminal program
  /^\s{0,40}(?:at \S+ \(|File ")/, // a stack trace
  /^\s{0,40}\[?\d{2,4}[-/:]\d\d[-/:]\d\d/, // a date or a time
  /^\s{0,40}(?:[{}]|"\w+":)/, // JSON
  /^\s{0,40}[-=]{3,}/, // a rule
  /^\s{0,40}\w+@[\w.-]+[: ]/, // user@host
  /^\s{0,8}\d+ ?[|│]/, // a numbered line of code
  /^(?: {4}|\t)/, // indented code
  /\b(?:DEBUG|INFO|WARN(?:ING)?|ERROR)\b/, // a log
]);

/** What compilers, test runners, shells and servers print when something fails. */
const ERROR_OUTPUT = anyRegex(
  [
    /Traceback \(most recent/,
    /^\s{0,40}at \S+ \(\S+:\d+/,
    /\bpanic(?::|ked at)/,
    /Segmentation fault/,
    /\b[A-Z]\w{1,40}(?:Error|Exception)\b(?::| at )/,
    /\b(?:ERROR|FAIL(?:ED|URE)?|FATAL|ERR!|ERR_[A-Z_]+|E(?:NOENT|ACCES|PERM|CONN[A-Z]+))\b/,
    /\b(?:[Ee]rror|fatal)(?:\[\w+\]| TS\d+)?"?:/,
    /\b[Ff]ailed (?:to|with)\b/,
    /\.\w{1,4}:\d+:\d+:/,
    /[✗✘❌]/,
    /command not found/,
    /No such file or directory/,
    /[Pp]ermission denied/,
    /Cannot find (?:module|name)/,
    /has no attribute/,
    /is not (?:defined|a function)/,
    /Cannot read propert/,
    /\b(?:[A-Z]\w{1,40})?Warning: /,
    /\bUncaught /,
    /\bexit(?:ed with)? (?:code|status):? [1-9]/,
    /\b[45]\d\d \(?(?:Bad|Unauthorized|Forbidden|Not Found|Internal)/,
  ],
  'm',
);

export interface TurnParts {
  /** The person's own words: without code, quotations and program output. */
  prose: string;
  hasOutput: boolean;
  hasError: boolean;
}

export function bothEnds(text: string): string {
  return text.length <= HEAD_CHARS + TAIL_CHARS ? text : `${text.slice(0, HEAD_CHARS)}\n${text.slice(-TAIL_CHARS)}`;
}

export function splitTurn(text: string): TurnParts {
  const bounded = bothEnds(text);
  const lines = bounded.replace(FENCED, '\n').split('\n');
  const typed = lines.filter((line) => !MACHINE_LINE.test(line));
  return {
    prose: typed.join('\n').replace(QUOTED, '§').trim(),
    hasOutput: lines.length - typed.length > 1,
    hasError: ERROR_OUTPUT.test(bounded),
  };
}

/**
 * What a person typed around whatever they pasted: a log, an error, code, a document. Nobody can tell where a paste
 * begins and ends, so only a short first paragraph counts, and a short last one that stands apart from a program's output.
 */
export function ownWords(text: string): string {
  const mark = `\n${PASTE_MARK}\n\n`;
  const lines = bothEnds(text).replaceAll('\r\n', '\n').replace(FENCED, mark).replace(SET_APART, mark).split('\n');
  const isPasted = (line: string): boolean =>
    ERROR_OUTPUT.test(line) || (lines.length > 1 && (MACHINE_LINE.test(line) || PROGRAM_LINE.test(line)));
  const first = lines.findIndex(isPasted);
  if (first === -1 && text.length <= TYPED_CHARS) return text;
  const [opening = ''] = lines
    .slice(0, first === -1 ? undefined : first)
    .join('\n')
    .split('\n\n');
  const sentences = first === 0 ? sentencesOf(lines[0] ?? '') : [];
  const lead = first === 0 ? sentences.slice(0, Math.max(0, sentences.findIndex(isPasted))).join(' ') : opening;
  const rest = first === -1 ? [] : lines.slice(lines.findLastIndex(isPasted)).join('\n').split('\n\n').slice(1);
  const isTyped = (paragraph: string): boolean => paragraph.length <= PARAGRAPH_CHARS && !paragraph.startsWith('#');
  return [lead, rest.at(-1) ?? '']
    .map((paragraph) => paragraph.trim())
    .filter(isTyped)
    .join('\n')
    .trim();
}

export function sentencesOf(text: string): string[] {
  return text
    .split(/(?<=[.!?])\s+|(?<=[。！？])|\n/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}
