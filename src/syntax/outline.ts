// The headings and list items of a Markdown file, with their lines. Written by hand because the hook reads the gap log.
import { stripEscapes } from './text.js';

export interface Heading {
  text: string;
  depth: number;
  /** Counted from 1. */
  line: number;
}

export interface Item {
  /** Without its bullet, and with wrapped lines and nested items joined. */
  text: string;
  line: number;
  endLine: number;
  /** The headings above it, outermost first. */
  under: Heading[];
}

interface Outline {
  headings: Heading[];
  items: Item[];
}

const BULLET = /^([ \t\u00a0]*)(?:(?:[-*+–—]|\d{1,9}[.)])(?:[ \t\u00a0]+|(?=\[))|[•◦▪‣·][ \t\u00a0]*)(?=\S)/;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const RULE = /^\s*(?:[-*_] ?){3,}$/;
/** A line in bold stands for a heading below all real ones. */
const BOLD_DEPTH = 7;

/** Comments, quotes and code blocks hold samples, and are skipped. */
export function readOutline(text: string): Outline {
  const lines = visibleLines(text);
  const outline: Outline = { headings: [], items: [] };
  let under: Heading[] = [];
  let open: { item: Item; indent: number } | undefined;
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    const indent = line.length - line.trimStart().length;
    const bullet = RULE.test(line) ? null : BULLET.exec(line);
    const isNested = open !== undefined && indent > open.indent + (bullet ? 1 : 0);
    const heading = bullet || isNested ? undefined : headingAt(lines, index, open?.item.endLine === index);
    const isLazy = !bullet && !heading && open?.item.endLine === index && !/^\s*>/.test(line) && !RULE.test(line);
    if (open && (isNested || isLazy)) {
      open.item.text += ` ${line.slice(bullet?.[0].length).trim()}`;
      open.item.endLine = index + 1;
    } else if (bullet) {
      const item = { text: line.slice(bullet[0].length).trim(), line: index + 1, endLine: index + 1, under };
      outline.items.push(item);
      open = { item, indent };
    } else open = undefined;
    if (!heading) continue;
    outline.headings.push(heading);
    under = [...under.filter(({ depth }) => depth < heading.depth), heading];
  }
  return outline;
}

function headingAt(lines: readonly string[], index: number, followsItem: boolean): Heading | undefined {
  const text = lines[index]?.trim() ?? '';
  const marks = /^#{1,6}(?![#\d])/.exec(text)?.[0];
  const line = index + 1;
  if (marks) return { text: text.slice(marks.length).trim(), depth: marks.length, line };
  if (followsItem) return undefined;
  const underline = /^(?:={3,}|-{3,})$/.exec(lines[index + 1]?.trim() ?? '')?.[0];
  if (underline) return { text, depth: underline.startsWith('=') ? 1 : 2, line };
  return /^\*\*[^*]+\*\*:?$/.test(text) ? { text, depth: BOLD_DEPTH, line } : undefined;
}

/** Each line, or '' for one in a comment or a code block. */
export function visibleLines(text: string): string[] {
  let fence: string | undefined;
  let inComment = false;
  const lines = text.split(/\r\n|\n|\r/).map(stripEscapes);
  return lines.map((line) => {
    const marks = inComment ? undefined : FENCE.exec(line)?.[1];
    if (fence !== undefined || marks !== undefined) {
      if (fence === undefined) fence = marks;
      else if (marks?.startsWith(fence)) fence = undefined;
      return '';
    }
    const rest = withoutComments(inComment ? `<!--${line}` : line);
    // Only a comment that begins its line may run on: elsewhere an unclosed mark is text.
    inComment = rest.trimStart().startsWith('<!--');
    return inComment ? '' : rest;
  });
}

function withoutComments(line: string): string {
  let kept = '';
  let from = 0;
  for (let start = line.indexOf('<!--'); start !== -1; start = line.indexOf('<!--', Math.max(from, start + 1))) {
    if (line[start - 1] === '`') continue;
    const end = line.indexOf('-->', start);
    if (end === -1) break;
    kept += line.slice(from, start);
    from = end + '-->'.length;
  }
  return kept + line.slice(from);
}
