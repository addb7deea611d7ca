import type { NapiConfig } from '@ast-grep/napi';
import { ScarsError } from '../errors.js';
import { hasMoreCodeLines } from './code-lines.js';
import { notebookCode } from './notebook.js';
import { findMatches, type Pattern, testPattern } from './regex/pattern.js';
import { adaptQuery } from './tree/adapt.js';
import { grammarOf, isInLanguages } from './tree/languages.js';
import { type Node, parseTree } from './tree/parser.js';
import { type CodeQuery, mayHold } from './tree/query.js';

export interface Match {
  text: string;
  /** Lines of the document, counted from 1. */
  line: number;
  endLine: number;
  values: Record<string, string>;
}

/** With fewer patterns than this, a shared pass over the tree saves nothing. */
const FEWEST_SHARED = 3;

/** A file's text, split into lines and parsed at most once, and only when a search needs it. */
export class Document {
  readonly text: string;
  readonly #path: string;
  readonly #grammar: string | undefined;
  readonly #fileLines: number[] | undefined;
  #starts: number[] | undefined;
  #root: Node | undefined;
  #shared: { queries: CodeQuery[]; nodes?: Node[] } = { queries: [] };

  constructor(path: string, text: string) {
    const notebook = path.endsWith('.ipynb') ? notebookCode(text) : undefined;
    this.text = notebook?.text ?? text;
    this.#fileLines = notebook?.fileLines;
    this.#path = path;
    this.#grammar = grammarOf(path);
  }

  /** Announces the queries to come, so that one pass over the tree serves all the plain patterns among them. */
  expect(queries: readonly CodeQuery[]): void {
    this.#shared = { queries: queries.filter((query) => isPlainPattern(query) && this.#mayHold(query)) };
  }

  findText(pattern: Pattern): Match[] {
    return findMatches(pattern, this.text).map(({ start, text, groups }) => {
      // `^\s*x` may begin on a blank line above the one that it is about.
      const blank = text.trim() === '' ? 0 : text.length - text.trimStart().length;
      const end = start + Math.max(blank, text.trimEnd().length - 1);
      return { text, line: this.#lineAt(start + blank), endLine: this.#lineAt(end), values: groups };
    });
  }

  findCode(query: CodeQuery): Match[] {
    if (!this.#mayHold(query) || (query.requires && !testPattern(query.requires, this.text))) return [];
    const root = this.#tree();
    const config = root && this.#configFor(query);
    if (!root || !config) return [];
    const candidates = this.#sharedNodes(root, query)?.filter((node) => mayHold(query, node.text()));
    const nodes = candidates?.flatMap((node) => sameNode(node, node.find(config))) ?? root.findAll(config);
    const { minLines } = query;
    return nodes
      .filter((node) => minLines === undefined || hasMoreCodeLines(node.text(), minLines))
      .map((node) => this.#toMatch(node, query));
  }

  lineText(line: number): string {
    const starts = this.#lineStarts();
    const start = starts[line - 1];
    return start === undefined ? '' : this.text.slice(start, (starts[line] ?? this.text.length + 1) - 1);
  }

  /** The line of the file itself, which for a notebook is not the line of its code. */
  fileLine(line: number): number {
    return this.#fileLines?.[line - 1] ?? line;
  }

  #mayHold(query: CodeQuery): boolean {
    if (query.languages && !isInLanguages(query.languages, this.#path)) return false;
    return mayHold(query, this.text) && (query.minLines === undefined || this.#lineStarts().length > query.minLines);
  }

  #tree(): Node | undefined {
    this.#root ??= this.#grammar === undefined ? undefined : parseTree(this.#grammar, this.text);
    return this.#root;
  }

  /** A query that was valid for TypeScript may still fit only one of its two grammars; in the other it matches nothing. */
  #configFor(query: CodeQuery): NapiConfig | undefined {
    const grammar = this.#grammar ?? '';
    if (grammar !== 'typescript' && grammar !== 'tsx') return adaptQuery(query, grammar);
    try {
      const config = adaptQuery(query, grammar);
      return grammar === 'typescript' && JSON.stringify(config).includes('"jsx_') ? undefined : config;
    } catch (error) {
      if (error instanceof ScarsError) return undefined;
      throw error;
    }
  }

  #sharedNodes(root: Node, query: CodeQuery): Node[] | undefined {
    const shared = this.#shared;
    if (shared.queries.length < FEWEST_SHARED || !shared.queries.includes(query)) return undefined;
    try {
      shared.nodes ??= root.findAll({
        rule: { any: shared.queries.flatMap((each) => this.#configFor(each)?.rule ?? []) },
      });
    } catch {
      // One bad pattern must fail alone.
      shared.queries = [];
    }
    return shared.nodes;
  }

  #toMatch(node: Node, { singles, lists }: CodeQuery): Match {
    const values: Record<string, string> = {};
    for (const name of singles) {
      const value = node.getMatch(name)?.text();
      if (value !== undefined) values[name] = value;
    }
    for (const name of lists) {
      const parts = node.getMultipleMatches(name);
      values[name] = this.text.slice(parts[0]?.range().start.index ?? 0, parts.at(-1)?.range().end.index ?? 0);
    }
    const { start, end } = node.range();
    return { text: node.text(), line: start.line + 1, endLine: end.line + 1, values };
  }

  #lineStarts(): number[] {
    if (this.#starts) return this.#starts;
    this.#starts = [0];
    for (let at = this.text.indexOf('\n'); at !== -1; at = this.text.indexOf('\n', at + 1)) this.#starts.push(at + 1);
    return this.#starts;
  }

  #lineAt(offset: number): number {
    const starts = this.#lineStarts();
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}

/** The words of a plain pattern lie inside the node that it matches, which is what tells shared results apart. */
function isPlainPattern({ rule, utils, literals }: CodeQuery): boolean {
  return !utils && literals.length > 0 && typeof rule.pattern === 'string' && Object.keys(rule).length === 1;
}

function sameNode(node: Node, found: Node | null): Node[] {
  return found?.id() === node.id() ? [found] : [];
}
