import type { NapiConfig } from '@ast-grep/napi';
import { ScarsError } from '../errors.js';
import { hasMoreCodeLines } from './code-lines.js';
import { constantNames } from './constants.js';
import { factsOf, grammarOf, grammarsOf, isInLanguages, languageOf } from './languages/index.js';
import { type EmbeddedCode, templateOf } from './languages/templates.js';
import { isNotebook, notebookCode } from './notebook.js';
import type { Pattern } from './regex/pattern.js';
import { Searches } from './regex/searches.js';
import { adaptQuery } from './tree/adapt.js';
import { mayHoldCall } from './tree/call-text.js';
import { meetsContexts } from './tree/context.js';
import type { GuardsByBlock } from './tree/guard.js';
import { type Node, parseTree } from './tree/parser.js';
import { CONSTANT, type CodeQuery, mayHold } from './tree/query.js';
import { SharedPass } from './tree/shared-pass.js';

export interface Match {
  text: string;
  /** Lines of the document, counted from 1. */
  line: number;
  endLine: number;
  values: Record<string, string>;
}

export interface TextQuery extends Pick<CodeQuery, 'languages' | 'requires'> {
  pattern: Pattern;
  skip?: ('comments' | 'test-modules')[];
}

/** By custom it ends its file. */
const RUST_TESTS = /^#\[cfg\((?:all\()?test\b.*\n(?:#.*\n)*(?:pub\S* )?mod \w+ \{/m;
/** A line that begins with a comment, or goes on with a block of one. */
export const COMMENT_LINE = /^\s*(?:\/[/*]|\*(?: |$)|#(?![{[]\S)|<!--|<%#|\{#|\{\{--|-- )/;

const jsxConfigs = new WeakMap<NapiConfig, boolean>();

/** A file's text, split into lines and parsed at most once, and only when a search needs it. */
export class Document {
  readonly text: string;
  readonly grammar: string | undefined;
  readonly #path: string;
  readonly #embedded: EmbeddedCode | undefined;
  readonly #readings = new Map<string, Document>();
  readonly #fileLines: number[] | undefined;
  #starts: number[] | undefined;
  #root: Node | undefined;
  #expected: readonly CodeQuery[] = [];
  #shared: SharedPass | undefined;
  readonly #possible = new Map<CodeQuery, boolean>();
  readonly #configs = new Map<CodeQuery, NapiConfig | undefined>();
  #constants: string[] | undefined;
  readonly #searches: Searches;
  #unsearched: readonly (CodeQuery | TextQuery)[] = [];

  constructor(path: string, text: string, grammar?: string) {
    const notebook = isNotebook(path) ? notebookCode(text) : undefined;
    this.text = notebook?.text ?? text;
    this.#fileLines = notebook?.fileLines;
    this.#path = path;
    this.#searches = new Searches(this.text);
    this.#embedded = templateOf(path)?.read(text);
    this.grammar = grammar ?? this.#embedded?.grammar ?? grammarOf(path);
  }

  /** As `isInLanguages`, but by its text a component has just one language. */
  isIn(languages: readonly string[]): boolean {
    return this.#embedded && languages.length > 0
      ? this.#hasGrammarOf(languages)
      : isInLanguages(languages, this.#path);
  }

  /** The same text for a scar of these languages: a header is C to one scar and C++ to another. */
  readAs(languages: readonly string[]): Document {
    if (languages.length === 0 || this.#hasGrammarOf(languages)) return this;
    const grammar =
      languageOf(this.#path, languages) ?? templateOf(this.#path)?.languages.find((one) => languages.includes(one));
    if (grammar === undefined) return this;
    const reading = this.#readings.get(grammar) ?? new Document(this.#path, this.text, grammar);
    this.#readings.set(grammar, reading);
    return reading;
  }

  /** Announces the queries to come, so that one pass over the tree serves them all, and one watchdog their regexes. */
  expect(queries: readonly CodeQuery[], texts: readonly TextQuery[] = []): void {
    this.#unsearched = [...queries.filter(({ requires }) => requires), ...texts];
    this.#expected = queries;
    this.#shared = undefined;
  }

  /** With `onlyInCode`, a template's markup is passed over. */
  findText(query: TextQuery, onlyInCode = false): Match[] {
    if (!this.#isFor(query) || !this.#meetsRequirements(query)) return [];
    const { pattern, languages, skip = [] } = query;
    const spans = onlyInCode || languages ? this.#embedded?.spans : undefined;
    const tests = skip.includes('test-modules') && this.grammar === 'rust' ? this.text.search(RUST_TESTS) : -1;
    return this.#searches.matchesOf(pattern).flatMap(({ start, text, groups }) => {
      // `^\s*x` may begin on a blank line above the one that it is about.
      const blank = text.trim() === '' ? 0 : text.length - text.trimStart().length;
      const end = start + Math.max(blank, text.trimEnd().length - 1);
      if (spans?.every(([from, to]) => start + blank < from || start + blank >= to)) return [];
      const line = this.#lineAt(start + blank);
      if (tests !== -1 && start > tests) return [];
      if (skip.includes('comments') && COMMENT_LINE.test(this.lineText(line))) return [];
      return { text, line, endLine: this.#lineAt(end), values: groups };
    });
  }

  findCode(query: CodeQuery): Match[] {
    if (!this.#mayHold(query)) return [];
    const root = this.#tree();
    const config = root && this.#configFor(query);
    if (!root || !config) return [];
    const mayMatch = (node: Node): boolean => !isPlainPattern(query) || mayHold(query, node.text());
    const nodes = this.#sharedPass(root)?.nodesOf(config, mayMatch) ?? root.findAll(config);
    const { minLines, contexts = [] } = query;
    const guards: GuardsByBlock = new Map();
    const constructs = contexts.length > 0 ? factsOf(this.grammar).constructs() : undefined;
    return nodes
      .filter(
        (node) => minLines === undefined || hasMoreCodeLines(node.text(), minLines, factsOf(this.grammar).comments),
      )
      .flatMap((node) => {
        const match = this.#toMatch(node, query);
        return !constructs ||
          meetsContexts(contexts, { node, values: match.values, path: this.#path, constructs, guards })
          ? match
          : [];
      });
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

  #hasGrammarOf(languages: readonly string[]): boolean {
    return languages.some((language) => grammarsOf(language).includes(this.grammar ?? ''));
  }

  #meetsRequirements(query: CodeQuery | TextQuery): boolean {
    const expected = this.#unsearched;
    this.#unsearched = [];
    if (expected.length > 1) this.#searches.runAhead(expected.filter((each) => this.#isFor(each)));
    return this.#searches.meets(query);
  }

  /** What can be told without a regex. */
  #isFor(query: CodeQuery | TextQuery): boolean {
    if (!this.isIn(query.languages ?? [])) return false;
    if ('pattern' in query) return true;
    const isLongEnough = query.minLines === undefined || this.#lineStarts().length > query.minLines;
    return isLongEnough && mayHold(query, this.text) && this.#mayHoldCalls(query);
  }

  #mayHold(query: CodeQuery): boolean {
    const possible = this.#possible.get(query) ?? (this.#isFor(query) && this.#meetsRequirements(query));
    this.#possible.set(query, possible);
    return possible;
  }

  #mayHoldCalls({ calls }: CodeQuery): boolean {
    const source = this.#embedded?.source ?? this.text;
    return (calls?.[this.grammar ?? ''] ?? []).every((options) => options.some((call) => mayHoldCall(call, source)));
  }

  #tree(): Node | undefined {
    this.#root ??=
      this.grammar === undefined ? undefined : parseTree(this.grammar, this.#embedded?.source ?? this.text);
    return this.#root;
  }

  #configFor(query: CodeQuery): NapiConfig | undefined {
    if (!this.#configs.has(query)) {
      const config = this.#adapted(query);
      this.#configs.set(query, config && query.usesConstants ? this.#withConstants(config) : config);
    }
    return this.#configs.get(query);
  }

  #withConstants(config: NapiConfig): NapiConfig {
    this.#constants ??= constantNames(this.text);
    if (this.#constants.length === 0) return config;
    const regex = `^(?:${this.#constants.join('|').replaceAll('$', '\\$')})$`;
    return { ...config, utils: { ...config.utils, [CONSTANT]: { regex } } };
  }

  /** A query that was valid for TypeScript may still fit only one of its two grammars; in the other it matches nothing. */
  #adapted(query: CodeQuery): NapiConfig | undefined {
    const grammar = this.grammar ?? '';
    if (grammar !== 'typescript' && grammar !== 'tsx') return adaptQuery(query, grammar);
    try {
      const config = adaptQuery(query, grammar);
      return grammar === 'typescript' && namesJsx(config) ? undefined : config;
    } catch (error) {
      if (error instanceof ScarsError) return undefined;
      throw error;
    }
  }

  #sharedPass(root: Node): SharedPass | undefined {
    try {
      if (this.#expected.length > 1) {
        const due = this.#expected.filter((query) => this.#mayHold(query));
        this.#shared = new SharedPass(
          root,
          due.flatMap((query) => this.#configFor(query) ?? []),
        );
      }
    } catch {
      // One bad query must fail alone, in a pass of its own.
    }
    this.#expected = [];
    return this.#shared;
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

function namesJsx(config: NapiConfig): boolean {
  if (!jsxConfigs.has(config)) jsxConfigs.set(config, JSON.stringify(config).includes('"jsx_'));
  return jsxConfigs.get(config) === true;
}
