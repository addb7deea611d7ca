// Files that hold a language's code among other text: components with script blocks, and templates with tags.
import { keepingLatest } from '../latest.js';

/** The code of one such file. */
export interface EmbeddedCode {
  grammar: string;
  /** Where the code lies in the file, in order. */
  spans: Span[];
  /** What the grammar is to parse. It is as long as the file, and has the code at the same offsets. */
  source: string;
}

type Span = [start: number, end: number];

export interface Template {
  ending: string;
  /** Those that its code may be in. */
  languages: string[];
  read(text: string): EmbeddedCode;
}

const SCRIPTS = ['javascript', 'typescript', 'tsx'];

export const TEMPLATES: readonly Template[] = [
  { ending: '.vue', languages: SCRIPTS, read: scriptBlocks },
  { ending: '.svelte', languages: SCRIPTS, read: scriptBlocks },
  { ending: '.astro', languages: ['typescript'], read: astroCode },
  { ending: '.erb', languages: ['ruby'], read: (text) => percentTags(text, 'ruby') },
  { ending: '.ejs', languages: ['javascript'], read: (text) => percentTags(text, 'javascript') },
  { ending: '.jsp', languages: ['java'], read: (text) => percentTags(text, 'java') },
  { ending: '.blade.php', languages: ['php'], read: bladeCode },
];

export const templateOf = keepingLatest((path): Template | undefined => {
  const name = path.toLowerCase();
  return TEMPLATES.find(({ ending }) => name.endsWith(ending));
});

/** A comment, which hides what is in it, or an opening tag. An attribute's value may hold `>`. */
const SCRIPT_TAG = /<!--[\s\S]*?(?:-->|$)|<script((?:\s(?:"[^"]*"|'[^']*'|[^"'<>])*)?)>/g;
const GRAMMAR_BY_LANG = new Map([
  ['js', 'javascript'],
  ['jsx', 'javascript'],
  ['javascript', 'javascript'],
  ['module', 'javascript'],
  ['ts', 'typescript'],
  ['typescript', 'typescript'],
  ['tsx', 'tsx'],
]);

function scriptBlocks(text: string, from = 0): EmbeddedCode {
  const spans: Span[] = [];
  let grammar = 'javascript';
  const tags = new RegExp(SCRIPT_TAG);
  tags.lastIndex = from;
  for (let tag = tags.exec(text); tag; tag = tags.exec(text)) {
    const [, attributes] = tag;
    if (attributes === undefined || attributes.endsWith('/')) continue;
    const close = text.indexOf('</script', tags.lastIndex);
    const span: Span = [tags.lastIndex, close === -1 ? text.length : close];
    tags.lastIndex = span[1];
    // Any other `lang` or `type`, such as JSON, is not code.
    const own = GRAMMAR_BY_LANG.get(attribute(attributes, 'lang') ?? attribute(attributes, 'type') ?? 'js');
    if (own) spans.push(span);
    if (own && own !== 'javascript') grammar = own;
  }
  return onlySpans(text, spans, grammar, ' ');
}

/** Of a media type, only the last part. */
function attribute(attributes: string, name: string): string | undefined {
  return new RegExp(`\\s${name}\\s*=\\s*["']?(?:\\w+/)?([^\\s"']+)`).exec(attributes)?.[1]?.toLowerCase();
}

function astroCode(text: string): EmbeddedCode {
  const [whole = '', fence = '', code = ''] = /^(\s*---)([\s\S]*?\n)---/.exec(text) ?? [];
  const frontMatter: Span[] = whole ? [[fence.length, fence.length + code.length]] : [];
  return onlySpans(text, [...frontMatter, ...scriptBlocks(text, whole.length).spans], 'typescript', ' ');
}

/** Comments, directives and `<%%` hold no code. */
const PERCENT_TAG = /<%%|<%--[\s\S]*?(?:--%>|$)|<%[#@][\s\S]*?(?:%>|$)|(<%[-=_!]{0,2})([\s\S]*?)(?:[-_]?%>|$)/g;

function percentTags(text: string, grammar: string): EmbeddedCode {
  const spans = [...text.matchAll(PERCENT_TAG)].flatMap(({ 1: opener, 2: code = '', index }): Span[] =>
    opener ? [[index + opener.length, index + opener.length + code.length]] : [],
  );
  return onlySpans(text, spans, grammar, ';');
}

const BLADE_TAG = /\{\{--[\s\S]*?(?:--\}\}|$)|(?<!@)(\{\{|\{!!|@php\b(?!\s*\())([\s\S]*?)(\}\}|!!\}|@endphp|$)/g;

/** PHP's grammar reads text and tags by itself, so Blade's tags are respelled as PHP's short ones. */
function bladeCode(text: string): EmbeddedCode {
  const source = text.replace(BLADE_TAG, (whole, opener: string | undefined, code: string, closer: string) =>
    opener && closer ? `${'<?'.padEnd(opener.length)}${code}${'?>'.padStart(closer.length)}` : whole,
  );
  return { grammar: 'php', spans: [[0, text.length]], source };
}

/** Everything else becomes spaces. `separator` follows each span, to end its statement. */
function onlySpans(text: string, spans: Span[], grammar: string, separator: string): EmbeddedCode {
  const blank = (start: number, end?: number): string => {
    const spaces = text.slice(start, end).replace(/[^\n]/g, ' ');
    return start > 0 ? spaces.replace(/^ /, separator) : spaces;
  };
  const parts = spans.map(([start, end], index) => blank(spans[index - 1]?.[1] ?? 0, start) + text.slice(start, end));
  return { grammar, spans, source: parts.join('') + blank(spans.at(-1)?.[1] ?? 0) };
}
