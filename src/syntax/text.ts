/**
 * Turns CRLF into LF, and so it does CR in a text with no other line ending. It also drops a byte order mark, which a
 * text still has when somebody else decoded it, as in an agent's tool call.
 */
export function normalizeText(text: string): string {
  const bare = text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
  return bare.includes('\r') ? bare.replaceAll(bare.includes('\n') ? '\r\n' : '\r', '\n') : bare;
}

export function countLines(text: string): number {
  return text === '' ? 0 : lineAt(text, text.length - 1);
}

/** The line, counted from 1, that holds `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** At most `length` characters, ending in an ellipsis when cut, and never cut inside a surrogate pair. */
export function truncate(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** A title for `text`: its first sentence or clause, cut at a word. */
export function headline(text: string, length = 80): string {
  // Only the start is read, with room for white space that collapses. An end within 12 characters is too early for a title.
  const [first = ''] = oneLine(text.slice(0, length * 4)).split(/(?<=.{12})(?:(?<!\b(?:e\.g|i\.e|vs))[.!;] | [—–] )/);
  const title = first.replace(/[.:!]$/, '');
  return title.length <= length ? title : truncate(title, length).replace(/,? \S*$/, '…');
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  // The first call of toLocaleString loads the locale's data, which takes longer than a small check.
  const digits = Number.isInteger(count)
    ? `${count}`.replace(/\B(?=(?:\d{3})+$)/g, ',')
    : count.toLocaleString('en-US');
  return `${digits} ${count === 1 ? noun : many}`;
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

const ESCAPES =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
  /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)?)?|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Removes terminal escapes and other controls, keeping tabs and line feeds. */
export function stripEscapes(text: string): string {
  return text.replace(ESCAPES, '');
}

/** A short, stable name for `text`. Not for security: `node:crypto` costs the hook 4 ms to load. */
export function fingerprint(text: string): string {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return (low >>> 0).toString(36).padStart(7, '0') + (high >>> 0).toString(36).padStart(7, '0');
}

/** A rough count for budgets and logs: four characters a token. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 4);
}
