import { Document, isMap, isScalar, isSeq, visit } from 'yaml';
import { normalizeText, oneLine } from '../syntax/text.js';
import { type Block, type Example, escapeStart } from './page.js';
import type { FrontMatter } from './schema.js';

export interface ScarSource {
  frontMatter: FrontMatter;
  title: string;
  message: string;
  /** Further paragraphs, for the reader and not the agent. */
  details?: readonly string[];
  examples?: readonly Example[];
}

/** An id is typed, and shown in tables. */
const LONGEST_ID = 48;
const YAML_STYLE = { lineWidth: 0, singleQuote: true, flowCollectionPadding: false } as const;

/** A scar file. Every part goes in as text, so none can add a key, a section or an example. */
export function formatScar({ frontMatter, title, message, details = [], examples = [] }: ScarSource): string {
  const section = (expect: Example['expect'], heading: string): string[] => {
    const blocks = examples
      .filter((example) => example.expect === expect)
      .map((example) => [fence(example), ...(example.given ?? []).map((block) => fence(block, ' given'))].join('\n'));
    return blocks.length > 0 ? [`## ${heading}\n${blocks.join('\n\n')}`] : [];
  };
  const yaml = toYaml(frontMatter);
  const paragraphs = [message, ...details].map((text) => escapeStart(oneLine(text))).filter(Boolean);
  const page = [`# ${oneLine(title)}`, ...paragraphs, ...section('bad', 'Bad'), ...section('good', 'Good')].join(
    '\n\n',
  );
  return `${yaml.trim() === '{}' ? '' : `---\n${yaml}---\n`}${page}\n`;
}

/** Block style, with lists of plain values on one line. */
export function toYaml(value: unknown): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every((item) => isScalar(item) && !String(item.value).includes('\n'));
    },
  });
  const evidence = isMap(document.contents) ? document.get('evidence') : undefined;
  if (isSeq(evidence))
    for (const entry of evidence.items) if (isMap(entry)) entry.flow = !/\\n/.test(JSON.stringify(entry));
  return document.toString(YAML_STYLE);
}

/** One line of YAML for a small value. */
export function toFlowYaml(value: unknown): string {
  const flat = JSON.parse(JSON.stringify(value), (_, item: unknown) =>
    typeof item === 'string' ? oneLine(item) : item,
  ) as unknown;
  return new Document(flat, { flow: true }).toString(YAML_STYLE).trimEnd();
}

/** A file name from words. `taken` ids get a number. */
export function toId(words: string, taken: ReadonlySet<string> = new Set()): string {
  const slug = words
    .normalize('NFKD')
    .toLowerCase()
    .replace(/['’\p{M}]/gu, '')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
  const base = (slug.length > LONGEST_ID ? slug.slice(0, LONGEST_ID + 1).replace(/-[^-]*$/, '') : slug) || 'lesson';
  const isFree = (id: string): boolean => !taken.has(id) && id !== 'gaps' && id !== 'readme';
  for (let count = 1; ; count++) {
    const id = count === 1 ? base : `${base}-${count}`;
    if (isFree(id)) return id;
  }
}

function fence({ tag, text, path }: Block, suffix = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const marks = '`'.repeat(longest + 1);
  const name = path && oneLine(path).replace(/[`"]/g, '_');
  const place = name ? ` path=${/[\s']/.test(name) ? `"${name}"` : name}` : '';
  const language = tag.replace(/[^\w+#-]/g, '') || 'text';
  const body = normalizeText(text).replaceAll('\r', '\n').replace(/\n$/, '');
  return `${marks}${language}${place}${suffix}\n${body}\n${marks}`;
}
