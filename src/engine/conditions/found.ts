import { LIMITS } from '../../limits.js';
import type { ConditionOf, Content } from '../../scar/types.js';
import { Document, type Match } from '../../syntax/document.js';
import { escapeRegex } from '../../syntax/text.js';
import { coversPath, isScarData } from '../coverage.js';
import { describeContent } from '../describe.js';
import { documentOf, findContent } from '../documents.js';
import { identityOf } from '../novelty.js';
import type { ConditionKind, Scope } from '../scope.js';
import type { World } from '../world.js';

/** In a regex, `$NAME` and `{NAME}` stand for the trigger's value. */
const PLACEHOLDER = /(?<!\\)(?:\$([A-Z][A-Z0-9_]*)|(?<!\\[pPu])\{([A-Za-z]\w*)\})/g;

interface SearchedFile {
  document: Document;
  /** The list of files that it was last read for. */
  search: unknown;
  /** These two are kept for all but the file that is being changed. */
  text?: string;
  code?: Map<Content, Match[]>;
}

const searched = new WeakMap<World, Map<string, SearchedFile>>();

export const found: ConditionKind<ConditionOf<'found'>> = {
  isAboutFile: false,
  needs: [],
  describe: ({ content }) => `a file of the project holds ${describeContent(content)}`,
  parses: ({ content, languages }) => (content.kind === 'code' ? languages : []),
  holds(condition, hit, scope) {
    const values = hit.values ?? {};
    const { content, used } = bind(condition.content, values);
    const needles = used.flatMap((name) => values[name]?.match(/\w+/g) ?? []);
    const literals = certainLiterals(content);
    // Searching by the pattern's own words lets every hit of a scar share one search.
    const others = scope.world.search?.(literals.length > 0 ? literals : needles);
    const own = scope.event.kind === 'change' ? [scope.event.path] : [];
    let unknown = others === undefined;
    for (const path of new Set([...own, ...(others ?? [])])) {
      if (!coversPath(condition, path) || isScarData(path)) continue;
      const file = fileAt(path, others, scope);
      if (!file?.document.isIn(condition.languages)) continue;
      const { document } = file;
      if (!needles.every((needle) => document.text.includes(needle))) continue;
      try {
        const match = matchesIn(path, file, content, condition.languages).find((each) => agree(each.values, values));
        if (!match) continue;
        hit.values = { ...match.values, ...values, found: `${path}:${document.fileLine(match.line)}` };
        return true;
      } catch (error) {
        // One oversized file leaves the answer open, and the rest are still searched.
        if (document.text.length <= LIMITS.parsedChars) throw error;
        unknown = true;
      }
    }
    return unknown ? undefined : false;
  },
};

function bind(content: Content, values: Record<string, string>): { content: Content; used: string[] } {
  if (content.kind === 'code')
    return { content, used: typeof content.query.rule.pattern === 'string' ? content.query.singles : [] };
  const used: string[] = [];
  const source = content.pattern.source.replace(PLACEHOLDER, (whole, dollar: string | undefined, braced: string) => {
    const value = Object.hasOwn(values, dollar ?? braced) ? values[dollar ?? braced] : undefined;
    if (value === undefined) return whole;
    used.push(dollar ?? braced);
    return `(?:${escapeRegex(value)})`;
  });
  if (used.length === 0) return { content, used };
  const pattern = { ...content.pattern, source, literals: [] };
  // A value is certain to be in the text only when no alternative, option or letter case lets the regex pass it by.
  const certain = !pattern.flags.includes('i') && !/\||\)[?*{]|\(\?<?!/.test(source);
  return { content: { kind: 'text', pattern }, used: certain ? used : [] };
}

function certainLiterals(content: Content): string[] {
  if (content.kind === 'code') return content.query.literals.filter((options) => options.length === 1).flat();
  const { literals, flags } = content.pattern;
  return literals.length === 1 && !flags.includes('i') ? literals : [];
}

function agree(here: Record<string, string>, there: Record<string, string>): boolean {
  return Object.entries(here).every(
    ([name, value]) => there[name] === undefined || identityOf(there[name]) === identityOf(value),
  );
}

/** Every hit of a scar asks about the same files, so each is read once, and parsed once for each rule. */
function fileAt(path: string, search: unknown, { event, world }: Scope): SearchedFile | undefined {
  if (event.kind === 'change' && event.from === path) return undefined;
  if (event.kind === 'change' && event.path === path && !event.partial)
    return { document: documentOf(event, 'after'), search };
  const files = searched.get(world) ?? new Map<string, SearchedFile>();
  searched.set(world, files);
  const kept = files.get(path);
  // A world whose files stand still answers a search with the very same list.
  if (search && kept?.search === search) return kept;
  const text = world.read?.(path);
  if (typeof text !== 'string') return undefined;
  const file = {
    ...(kept?.text === text ? kept : { text, document: new Document(path, text), code: new Map() }),
    search,
  };
  files.set(path, file);
  return file;
}

function matchesIn(path: string, file: SearchedFile, content: Content, languages: readonly string[]): Match[] {
  const { document, text, code } = file;
  if (content.kind === 'text' || text === undefined || !code) return findContent(document, content, languages);
  // A tree takes about 25 times the memory of its text, so only the matches are kept.
  const matches = code.get(content) ?? findContent(new Document(path, text), content, languages);
  code.set(content, matches);
  return matches;
}
