// Cuts an instruction file into sections. Every line of it lies in one, or is a heading above one.
import { readOutline } from '../../syntax/outline.js';
import { fingerprint, oneLine } from '../../syntax/text.js';

export interface Section {
  /** Made from the file and the headings, so that it outlives edits to the text. */
  id: string;
  /** Changes with the words, and not with their wrapping. */
  version: string;
  /** Outermost first. */
  headings: string[];
  line: number;
  endLine: number;
  text: string;
}

export const SECTION_PREFIX = 'rule';
/** A longer section is cut into parts, so that each fits a brief. */
const MOST_CHARS = 6000;
const DEEPEST_HEADING = 6;
const ID_CHARS = 8;

export function sectionsOf(path: string, markdown: string): Section[] {
  const lines = markdown.split('\n');
  const marks = readOutline(markdown).headings.filter(({ depth }) => depth <= DEEPEST_HEADING);
  const starts = [{ text: '', depth: 0, line: 1 }, ...marks];
  const seen = new Map<string, number>();
  let above: typeof marks = [];
  return starts.flatMap((start, index) => {
    const next = starts[index + 1];
    if (index > 0) above = [...above.filter(({ depth }) => depth < start.depth), start];
    const own = lines.slice(start.line - 1, next && next.line - 1);
    const hasBody = own.slice(index > 0 ? 1 : 0).some((line) => /[\p{L}\p{N}]/u.test(line));
    // A heading with nothing at all below it may be the rule itself. The file's title is not.
    if (!hasBody && (start.depth <= 1 || (next?.depth ?? 0) > start.depth)) return [];
    const headings = above.map(({ text }) => text);
    return partsOf(own, start.line).map((part) => {
      const name = [path, ...headings].join('\n');
      seen.set(name, (seen.get(name) ?? 0) + 1);
      const id = `${SECTION_PREFIX}-${shortHash(`${name}\n${seen.get(name)}`)}`;
      return { id, version: shortHash(oneLine(part.text)), headings, ...part };
    });
  });
}

export function shortHash(text: string): string {
  return fingerprint(text).slice(-ID_CHARS);
}

/** A cut falls before a paragraph or a list item, unless there is none for a long way. */
function partsOf(lines: readonly string[], firstLine: number): Pick<Section, 'line' | 'endLine' | 'text'>[] {
  const parts: ReturnType<typeof partsOf> = [];
  let isFenced = false;
  for (const [offset, text] of lines.entries()) {
    const [part, line] = [parts.at(-1), firstLine + offset];
    const isBreak = !isFenced && /^\S/.test(text) && (lines[offset - 1]?.trim() === '' || /^[-*+] |^\d+\. /.test(text));
    if (/^\s*(?:```|~~~)/.test(text)) isFenced = !isFenced;
    if (part && part.text.length < (isBreak ? MOST_CHARS : 2 * MOST_CHARS))
      Object.assign(part, { endLine: line, text: `${part.text}\n${text}` });
    else if (text.trim() !== '') parts.push({ line, endLine: line, text });
  }
  return parts;
}
