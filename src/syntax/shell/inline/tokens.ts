// Splits the code of an inline interpreter into names, texts and brackets. It is no parser: it only has to tell code from
// comments and quoted text, on one pass.
import { LIMITS } from '../../../limits.js';
import type { Piece, Text } from '../script.js';

export type InlineLanguage = 'python' | 'javascript' | 'ruby' | 'perl' | 'php' | 'awk';

export type Token =
  | { kind: 'name' | 'mark'; value: string }
  /** `value` is its opening quote. */
  | { kind: 'text'; value: string; text: Text }
  /** `value` is its opening bracket. */
  | { kind: 'group'; value: string; tokens: Token[] }
  | { kind: 'line'; value: '\n'; indent: number };

/** What stands for a value of the shell's that is not known. */
const SHELL_HOLE = '\\$\\{unknown\\}';
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', 0: '\0', '\n': '' };
const HOLES: Record<InlineLanguage, string> = {
  python: '\\{\\{|\\}\\}|\\{[^{}]*\\}',
  javascript: '\\$\\{(?:[^{}]|\\{[^{}]*\\})*\\}',
  ruby: '#\\{[^{}]*\\}',
  perl: '[$@]\\{?\\w+\\}?',
  php: '\\{?\\$\\w+\\}?',
  awk: SHELL_HOLE,
};
const COMMENTS: Partial<Record<InlineLanguage, string>> = {
  javascript: '//.*|^#!.*|/\\*[^]*?(?:\\*/|$)',
  php: '(?://|#).*|/\\*[^]*?(?:\\*/|$)',
};
/** After these a slash divides. Anywhere else it opens a regex, whose quotes are not quotes. */
const ENDS_VALUE = /^(?:name|text|group)$/;
const REGEX = /\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,500}\//y;

/** It stops at a quote that is never closed, and at brackets that nest past the limit. */
export function tokensOf(code: string, dialect: InlineLanguage): Token[] {
  const prefix = dialect === 'python' ? '[rRbBfFuU]{0,2}' : '';
  const quotes = dialect === 'python' ? `'''|"""|['"]` : '[\'"`]';
  // A line that begins with a member goes on from the one before.
  const next = new RegExp(
    `[^\\S\\n]+|\\\\\\n|\\n[ \\t]*(?=\\??\\.[a-z])|${COMMENTS[dialect] ?? '(?<!\\$)#.*'}|` +
      `(?<line>\\n[ \\t]*)|(?<prefix>${prefix})(?<quote>${quotes})|` +
      `(?<name>${SHELL_HOLE}|[\\w$]+)|(?<mark>[=!<>+*%|&:-]=+|=>|->|::|\\?\\.|[^])`,
    'y',
  );
  const top: Token[] = [];
  const open = [top];
  for (let found = next.exec(code); found && open.length <= LIMITS.commandNesting; found = next.exec(code)) {
    const tokens = open.at(-1) ?? top;
    const { line, prefix = '', quote, name, mark } = found.groups ?? {};
    if (line) tokens.push({ kind: 'line', value: '\n', indent: line.length - 1 });
    else if (name) tokens.push({ kind: 'name', value: name });
    else if (quote) {
      const end = closingOf(code, quote, next.lastIndex);
      if (end === -1) break;
      tokens.push({
        kind: 'text',
        value: quote,
        text: textOf(code.slice(next.lastIndex, end), prefix.toLowerCase(), quote, dialect),
      });
      next.lastIndex = end + quote.length;
    } else if (mark && '([{'.includes(mark)) {
      const group = { kind: 'group' as const, value: mark, tokens: [] };
      tokens.push(group);
      open.push(group.tokens);
    } else if (mark && ')]}'.includes(mark)) open.length = Math.max(1, open.length - 1);
    else if (mark) {
      REGEX.lastIndex = found.index;
      const isRegex =
        mark === '/' && dialect !== 'python' && !ENDS_VALUE.test(tokens.at(-1)?.kind ?? '') && REGEX.test(code);
      if (isRegex) next.lastIndex = REGEX.lastIndex;
      tokens.push(isRegex ? { kind: 'name', value: '' } : { kind: 'mark', value: mark });
    }
  }
  return top;
}

function closingOf(code: string, quote: string, from: number): number {
  for (let at = from; at < code.length; at += code[at] === '\\' ? 2 : 1) if (code.startsWith(quote, at)) return at;
  return -1;
}

function textOf(body: string, prefix: string, quote: string, dialect: InlineLanguage): Text {
  const isVerbatim = quote === "'" && dialect !== 'python' && dialect !== 'javascript';
  const interpolates =
    dialect === 'python' ? prefix.includes('f') : dialect === 'javascript' ? quote === '`' : !isVerbatim;
  const escaped = prefix.includes('r')
    ? '(?!)'
    : isVerbatim
      ? "\\\\['\\\\]"
      : '\\\\(?:x[\\da-fA-F]{2}|u[\\da-fA-F]{4}|[^])';
  const parts = body.split(new RegExp(`(${escaped}|${SHELL_HOLE}${interpolates ? `|${HOLES[dialect]}` : ''})`));
  const pieces: Piece[] = [];
  for (const [at, part] of parts.entries()) {
    const piece = at % 2 === 0 ? part : special(part, dialect);
    const last = pieces.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') pieces[pieces.length - 1] = last + piece;
    else pieces.push(piece);
  }
  return pieces;
}

function special(part: string, dialect: InlineLanguage): Piece {
  if (part === '{{' || part === '}}') return part.slice(1);
  if (!part.startsWith('\\')) return { kind: 'unknown' };
  if (part.length > 2) return String.fromCharCode(Number.parseInt(part.slice(2), 16));
  const letter = part.slice(1);
  return ESCAPES[letter] ?? (dialect === 'python' && !/['"\\]/.test(letter) ? part : letter);
}
