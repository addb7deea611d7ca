// A comment's text is a stranger's. Only what a reader of the page would have seen is kept, as one plain line.
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { safeQuote } from '../../syntax/secrets.js';
import { normalizeText, oneLine } from '../../syntax/text.js';

export interface Body {
  /** Without quotes of others, code blocks, HTML and the targets of links. */
  prose: string;
  /** What the first suggestion puts in place of the commented lines. Empty when it deletes them. */
  suggestion: string | undefined;
}

/** In characters. What follows is a pasted log, and would only slow the parser. */
const MOST_READ = 8000;
/** A paragraph: the prose may become the message of a note. */
const LONGEST_PROSE = 600;
/** Zero-width and tag characters, which show as nothing and can spell out a sentence. */
const INVISIBLE = /[\u200b\u2060-\u2064\ufeff\u{e0000}-\u{e007f}]/gu;
const INLINE_PARENTS = new Set(['paragraph', 'heading', 'emphasis', 'strong', 'link', 'linkReference']);

export function readBody(markdown: string): Body {
  // Deep nesting is slow to parse, and no comment needs it.
  const text = normalizeText(markdown.slice(0, MOST_READ)).replace(/^(?:[ \t]*[>*+-]){20,}/gm, '>');
  const tree = fromMarkdown(text);
  const prose = oneLine(proseOf(tree).replace(INVISIBLE, '')).replace(/^(?:@[\w-]+[,:]? )+/, '');
  return { prose: safeQuote(prose, LONGEST_PROSE), suggestion: suggestionIn(tree)?.replace(INVISIBLE, '') };
}

function proseOf(node: Nodes): string {
  if (node.type === 'text') return node.value;
  if (node.type === 'inlineCode') return `\`${node.value}\``;
  if (node.type === 'break') return ' ';
  if (node.type === 'blockquote' || !('children' in node)) return '';
  return node.children.map(proseOf).join(INLINE_PARENTS.has(node.type) ? '' : ' ');
}

function suggestionIn(node: Nodes): string | undefined {
  if (node.type === 'code') return node.lang?.toLowerCase() === 'suggestion' ? node.value : undefined;
  if (node.type === 'blockquote' || !('children' in node)) return undefined;
  return node.children.map(suggestionIn).find((text) => text !== undefined);
}
