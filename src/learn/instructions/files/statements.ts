// Cuts an instruction file into single instructions, each with the headings and the lead-in above it.
import type { Code, ListItem, Nodes, RootContent, Table } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import { oneLine } from '../../../syntax/text.js';
import { completeItem } from '../grammar/lead-in.js';
import { isCommand } from '../terms.js';

export interface Statement {
  /** Plain text, but for code, which is in backticks. */
  text: string;
  line: number;
  headings: string[];
  leadIn: string;
}

/** Quotes and lists nested deeper than this are cut off, because the parser slows down on them. */
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){12}.*|^[ \t]{80}.*/gm;
const LONG_LINE = /^(.{4000}).+/gm;
/** With such a comment, only some of a block's commands are meant. */
const MARKS_A_CHOICE = /#.*(?:\b(?:if|optional|only|or|instead|good|correct)\b|✅|✓)/i;
const WITH_TABLES = { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] };
/** A longer line in bold is a rule, and no label for what follows. */
const MOST_LABEL_CHARS = 40;

export function statementsIn(markdown: string): Statement[] {
  const titles: string[] = [];
  const sections: { headings: string[]; nodes: RootContent[] }[] = [{ headings: [], nodes: [] }];
  for (const node of fromMarkdown(markdown.replace(LONG_LINE, '$1').replace(DEEP_NESTING, ''), WITH_TABLES).children) {
    if (node.type === 'heading') {
      titles.length = node.depth - 1;
      titles.push(oneLine(textOf(node)));
      sections.push({ headings: titles.filter(Boolean), nodes: [] });
    }
    sections.at(-1)?.nodes.push(node);
  }
  return sections.flatMap(({ headings, nodes }) =>
    readBlocks(nodes, headings.at(-1) ?? '').map((statement) => ({ ...statement, headings })),
  );
}

type Line = Pick<Statement, 'text' | 'line'>;
type Introduced = Omit<Statement, 'headings'>;

function readBlocks(nodes: readonly RootContent[], introduction: string): Introduced[] {
  let leadIn = introduction;
  return nodes.flatMap((node): Introduced[] => {
    const line = node.position?.start.line ?? 1;
    if (node.type === 'list') return node.children.flatMap((item) => readItem(item, leadIn));
    if (node.type === 'blockquote') return readBlocks(node.children, leadIn);
    if (node.type === 'code') return readCommands(node, leadIn);
    if (node.type === 'table') return readTable(node, leadIn);
    if (node.type !== 'paragraph' && node.type !== 'heading') return [];
    const text = textOf(node);
    const lines = separateLines(text, line);
    const last = lines.at(-1)?.text ?? '';
    if (node.type === 'paragraph' && (isLeadIn(last) || isLabel(node))) leadIn = last;
    // A heading that names code may be the rule itself.
    return node.type === 'heading' && !text.includes('`') ? [] : lines.map((each) => ({ ...each, leadIn: '' }));
  });
}

/** Each row, with its cells set apart by dashes. */
function readTable({ children: [, ...rows] }: Table, leadIn: string): Introduced[] {
  return rows.map(({ children, position }) => ({
    text: children.map(textOf).filter(Boolean).join(' — '),
    line: position?.start.line ?? 1,
    leadIn,
  }));
}

/** The commands of a shell block that its lead-in makes into rules, as "Before committing:" does. */
function readCommands({ lang, value, position }: Code, leadIn: string): Introduced[] {
  if (!/^(?:|sh|bash|zsh|shell|console)$/i.test(lang ?? '') || MARKS_A_CHOICE.test(value)) return [];
  return value.split('\n').flatMap((written, offset) => {
    const command = written.replace(/^\s*\$ |(?:^|\s)#.*/g, '').trim();
    const text =
      isCommand(command) && !/[`\\]|^[^"]*"[^"]*$/.test(command) ? completeItem(`\`${command}\``, leadIn) : '`';
    return text.startsWith('`') ? [] : { text, line: (position?.start.line ?? 0) + offset + 1, leadIn: '' };
  });
}

function readItem(item: ListItem, leadIn: string): Introduced[] {
  const [first, ...rest] = item.children;
  if (first?.type !== 'paragraph') return readBlocks(item.children, leadIn);
  const text = oneLine(textOf(first));
  const own = { text, line: first.position?.start.line ?? 1, leadIn };
  return [own, ...readBlocks(rest, isLeadIn(text) || isLabel(first) ? text : '')];
}

function isLeadIn(text: string): boolean {
  return /[:：]$/.test(text);
}

/** A bold line of its own. */
function isLabel(node: Nodes): boolean {
  const parts = 'children' in node ? node.children.filter((child) => /\p{L}/u.test(textOf(child))) : [];
  return parts.length === 1 && parts[0]?.type === 'strong' && textOf(node).length < MOST_LABEL_CHARS;
}

/** Files written for a model often put one rule on each line, with no list marks. */
function separateLines(text: string, firstLine: number): Line[] {
  const lines: Line[] = [];
  for (const [offset, written] of text.split('\n').entries()) {
    const previous = lines.at(-1);
    const startsRule =
      /^(?:[❌✅🚫•]|(?:Never|NEVER|Always|ALWAYS|Do not|Do NOT|DO NOT|Don't|Avoid|No|Use|Prefer) )/u.test(written);
    const standsAlone = startsRule && !/[.:,—]$/.test(previous?.text ?? '');
    if (previous && !standsAlone) previous.text = `${previous.text} ${oneLine(written)}`;
    else lines.push({ text: oneLine(written), line: firstLine + offset });
  }
  return lines;
}

function textOf(node: Nodes): string {
  if (node.type === 'inlineCode') return node.value.includes('`') ? `\`\` ${node.value} \`\`` : `\`${node.value}\``;
  if (node.type === 'text') return node.value.replace(/~~[^~]*~~/g, '');
  const inner = 'children' in node ? node.children.map(textOf).join('') : '';
  // Markdown reads the stars of "a_*.md, b_*.md" as emphasis.
  if (node.type === 'emphasis' && /^\.\w+,? /.test(inner)) return `*${inner}*`;
  return node.type === 'break' ? '\n' : inner;
}
