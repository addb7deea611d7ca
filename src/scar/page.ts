// The Markdown under the front matter: the title, the message and the examples.
import type { Code, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { oneLine } from '../syntax/text.js';

export interface Block {
  /** The fence's tag: a language, `diff`, `sh` or `session`. */
  tag: string;
  text: string;
  path?: string;
}

export interface Example extends Block {
  /** `bad` must fire, and `good` must not. */
  expect: 'bad' | 'good';
  /** Files that are only there for this example. */
  given?: Block[];
  /** Of the opening fence, in the scar file. */
  line?: number;
}

interface Page {
  title?: string;
  message?: string;
  examples: Example[];
}

/** `firstLine` is the line of the file on which `markdown` begins. */
export function readPage(markdown: string, firstLine: number): Page {
  const page: Page = { examples: [] };
  const sourceOf = ({ position }: RootContent): string => markdown.slice(position?.start.offset, position?.end.offset);
  let section: { expect: Example['expect']; depth: number } | undefined;
  for (const node of fromMarkdown(markdown).children) {
    if (node.type === 'heading') {
      const heading = oneLine(sourceOf(node).replace(/^#+|\n[=-]+\s*$/g, ''));
      const named = /^\W*(bad|good)\b/i.exec(heading)?.[1]?.toLowerCase() as Example['expect'] | undefined;
      if (page.title === undefined && (node.depth === 1 || !named) && !section) page.title = heading;
      else if (named) section = { expect: named, depth: node.depth };
      else if (section && node.depth <= section.depth) section = undefined;
    } else if (node.type === 'paragraph' && !section) page.message ??= unescapeStart(oneLine(sourceOf(node)));
    else if (section) for (const code of codeIn(node)) addBlock(page.examples, code, section.expect, firstLine);
  }
  return page;
}

function codeIn(node: RootContent): Code[] {
  if (node.type === 'code') return [node];
  return node.type === 'list' || node.type === 'listItem' ? node.children.flatMap(codeIn) : [];
}

function addBlock(examples: Example[], code: Code, expect: Example['expect'], firstLine: number): void {
  const info = `${code.lang ?? ''} ${code.meta ?? ''}`;
  const path = /(?:^|\s)path=(?:"([^"]*)"|'([^']*)'|(\S+))/i.exec(info);
  const words = info
    .replace(path?.[0] ?? '', '')
    .toLowerCase()
    .split(' ');
  const block = { tag: words[0] ?? '', text: code.value, ...(path ? { path: path[1] ?? path[2] ?? path[3] } : {}) };
  const last = examples.at(-1);
  if (words.includes('given') && last?.expect === expect) last.given = [...(last.given ?? []), block];
  else examples.push({ ...block, expect, line: firstLine + (code.position?.start.line ?? 1) - 1 });
}

/** Keeps text that begins like a heading, list, fence, quote or link definition a paragraph. */
export function escapeStart(paragraph: string): string {
  if (/^(?:[#><\\]|[*+-](?:\s|$)|[-*_ ]{3,}$|```|~~~|\[.*\]:)/.test(paragraph)) return `\\${paragraph}`;
  return paragraph.replace(/^(\d+)(?=\\*[.)](?:\s|$))/, '$1\\');
}

function unescapeStart(paragraph: string): string {
  return paragraph.replace(/^\\(?=[#><\\*+_`~[-])|^(\d+)\\(?=\\*[.)](?:\s|$))/, '$1');
}
