// Reads one fix: what each of its edits teaches, as plain data that outlives the syntax trees.
import { LIMITS } from '../../limits.js';
import { isMarkedGenerated } from '../../syntax/generated.js';
import { grammarOf } from '../../syntax/languages/index.js';
import { maskSecrets } from '../../syntax/secrets.js';
import { adaptQuery } from '../../syntax/tree/adapt.js';
import { type Node, parseTree } from '../../syntax/tree/parser.js';
import { type Sample, samplesOf } from './examples.js';
import type { Fix, FixedFile } from './fix.js';
import type { FixPattern, Mistake } from './mistake.js';
import type { Queries } from './queries.js';
import { SHAPES } from './shapes/index.js';
import { dialectOf, type FileDialect } from './syntax/dialects.js';
import { type FileNames, sourceOf } from './syntax/names.js';
import { holds, isKind, kindOf, statementOf } from './syntax/nodes.js';
import { above, diffTrees, type Edit, isReplacement } from './syntax/tree-diff.js';

/** A mistake at one place, with the patterns that fire before the fix and are silent after it. */
export interface FixedMistake extends Omit<Mistake, 'site' | 'guard'> {
  fix: Fix;
  path: string;
  grammar: string;
  dialect: FileDialect;
  line: number;
  samples: Sample[];
}

export interface FixReading {
  fixed: FixedMistake[];
  /** The edits that taught nothing. */
  others: { path: string; line: number; before: string; after: string }[];
  /** Functions and fields that the fix renamed or removed. */
  retired: Set<string>;
  /** Functions whose parameters it changed. */
  reshaped: Set<string>;
}

/** A change with more edits is a rewrite, and the rest of it is not read. */
const MOST_EDITS = 200;
/** What a diff shows around an edit. */
const CONTEXT_LINES = 3;
/** One may have been overlooked. */
const SPARED_MATCHES = 2;
const QUANTITY = /^(?:\d[\d_.]* ?\* ?[\w.]+|[\w.]+ ?\* ?\d[\d_.]*)$/;

export function readFix(fix: Fix, queries: Queries): FixReading {
  const reading: FixReading = { fixed: [], others: [], retired: new Set(), reshaped: new Set() };
  for (const file of fix.files) readFile(file, fix, reading, queries);
  return reading;
}

function readFile({ path, before, after }: FixedFile, fix: Fix, reading: FixReading, queries: Queries): void {
  const [dialect, grammar] = [dialectOf(path), grammarOf(path)];
  const room = MOST_EDITS - reading.fixed.length - reading.others.length;
  if (!dialect || !grammar || room <= 0 || isMarkedGenerated(before)) return;
  if (Math.max(before.length, after.length) >= LIMITS.parsedChars) return;
  const [old, now] = [parseTree(grammar, `${before}\n`), parseTree(grammar, `${after}\n`)];
  // Either side's imports count: a swap drops one module and brings in another.
  const source = sourceOf([old, now], dialect);
  for (const edit of diffTrees(old, now, dialect).slice(0, room)) {
    if (onlyImports(edit, dialect)) continue;
    noteDeclarations(edit, reading);
    const line = (edit.removed[0] ?? edit.before).range().start.line + 1;
    const separates = (pattern: FixPattern, { site }: Mistake): boolean => {
      const count = (node: Node): number => countAt(node, grammar, pattern, queries);
      return count(site.before) > count(site.after);
    };
    const mistake = tunesQuantity(edit) ? undefined : mistakeOf(edit, source, separates);
    if (!mistake) {
      reading.others.push({ path, line, ...sidesOf(edit) });
      continue;
    }
    const { site, guard: _, ...plain } = mistake;
    const samples = samplesOf(mistake, dialect);
    reading.fixed.push({
      ...plain,
      patterns: plain.patterns.map((pattern) =>
        countBeside(site.after, grammar, pattern, queries) >= SPARED_MATCHES ? { ...pattern, spared: true } : pattern,
      ),
      fix,
      path,
      grammar,
      dialect,
      line: site.before.range().start.line + 1,
      samples,
    });
  }
}

function mistakeOf(
  edit: Edit,
  source: FileNames,
  separates: (pattern: FixPattern, mistake: Mistake) => boolean,
): Mistake | undefined {
  for (const shape of SHAPES) {
    const mistake = shape(edit, source);
    const patterns = mistake?.patterns.filter((each) => !holdsSecret(each) && separates(each, mistake)) ?? [];
    if (mistake && patterns.length > 0) return { ...mistake, patterns };
  }
  return undefined;
}

function holdsSecret({ code }: FixPattern): boolean {
  const text = JSON.stringify(code);
  return maskSecrets(text) !== text;
}

/** `5 * time.Minute` became `30 * time.Second`: the unit is a part of the number. */
function tunesQuantity(edit: Edit): boolean {
  return [0, 1, 2].some((steps) => {
    const pair = above(edit, steps);
    return pair !== undefined && QUANTITY.test(pair.before.text()) && QUANTITY.test(pair.after.text());
  });
}

/** The matches in or around `site`. */
function countAt(site: Node, grammar: string, pattern: FixPattern, queries: Queries): number {
  return matchesBelow(statementOf(site), grammar, pattern, queries).filter((match) => overlaps(match, site)).length;
}

/** The other matches that a reader of the diff sees with `site`. */
function countBeside(site: Node, grammar: string, pattern: FixPattern, queries: Queries): number {
  const { start, end } = site.range();
  const isNear = (node: Node): boolean =>
    node.range().end.line >= start.line - CONTEXT_LINES && node.range().start.line <= end.line + CONTEXT_LINES;
  const statements = [statementOf(site)];
  for (const side of ['prev', 'next'] as const)
    for (let node = statements[0]?.[side](); node && isNear(node); node = node[side]()) statements.push(node);
  return statements
    .flatMap((statement) => matchesBelow(statement, grammar, pattern, queries))
    .filter((match) => isNear(match) && !overlaps(match, site)).length;
}

function overlaps(a: Node, b: Node): boolean {
  return holds(a, b) || holds(b, a);
}

function matchesBelow(node: Node, grammar: string, { code }: FixPattern, queries: Queries): Node[] {
  try {
    return node.findAll(adaptQuery(queries(code), grammar));
  } catch {
    // Real code can hold what a pattern cannot say.
    return [];
  }
}

function onlyImports(edit: Edit, dialect: FileDialect): boolean {
  const isImport = (node: Node): boolean =>
    isKind(node, dialect.imports) || /^[^\n]*\brequire\([^\n]*$/.test(node.text());
  return isReplacement(edit) ? isImport(statementOf(edit.before)) : [...edit.added, ...edit.removed].every(isImport);
}

function noteDeclarations({ before, removed }: Edit, { retired, reshaped }: FixReading): void {
  const declaredBy = (node: Node | null): string | undefined =>
    /(?:definition|declaration|declarator|signature|_item|_spec)$/.test(kindOf(node))
      ? node?.field('name')?.text()
      : undefined;
  const owner = declaredBy(before.parent());
  if (owner === before.text()) retired.add(owner);
  else if (owner && /parameter/.test(kindOf(before))) reshaped.add(owner);
  for (const name of removed.map(declaredBy)) if (name) retired.add(name);
}

function sidesOf(edit: Edit): { before: string; after: string } {
  const textOf = (nodes: Node[]): string => nodes.map((node) => node.text().slice(0, 200)).join(' ');
  return isReplacement(edit)
    ? { before: textOf([edit.before]), after: textOf([edit.after]) }
    : { before: textOf(edit.removed), after: textOf(edit.added) };
}
