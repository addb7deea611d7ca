// Reads one fix: what each of its edits teaches, as plain data that outlives the syntax trees.
import { LIMITS } from '../../limits.js';
import { isMarkedGenerated } from '../../syntax/generated.js';
import { maskSecrets } from '../../syntax/secrets.js';
import { adaptQuery } from '../../syntax/tree/adapt.js';
import { grammarOf } from '../../syntax/tree/languages.js';
import { type Node, parseTree } from '../../syntax/tree/parser.js';
import { type Sample, samplesOf } from './examples.js';
import type { Fix, FixedFile } from './fix.js';
import type { Candidate, Lesson } from './lesson.js';
import type { Queries } from './queries.js';
import { SHAPES } from './shapes/index.js';
import { type Dialect, dialectOf } from './syntax/dialects.js';
import { type Source, sourceOf } from './syntax/names.js';
import { holds, isKind, kindOf, statementOf } from './syntax/nodes.js';
import { diffTrees, type Edit, isReplacement } from './syntax/tree-diff.js';

/** A lesson at one place, with the candidates that fire before the fix and are silent after it. */
export interface Observation extends Omit<Lesson, 'site' | 'guard'> {
  fix: Fix;
  path: string;
  grammar: string;
  dialect: Dialect;
  line: number;
  samples: Sample[];
}

export interface Reading {
  observations: Observation[];
  /** The edits that taught nothing. */
  others: { path: string; line: number; before: string; after: string }[];
  /** Functions and fields that the fix renamed or removed. */
  retired: Set<string>;
  /** Functions whose parameters it changed. */
  reshaped: Set<string>;
}

/** A change with more edits is a rewrite, and the rest of it is not read. */
const MOST_EDITS = 200;

export function readFix(fix: Fix, queries: Queries): Reading {
  const reading: Reading = { observations: [], others: [], retired: new Set(), reshaped: new Set() };
  for (const file of fix.files) readFile(file, fix, reading, queries);
  return reading;
}

function readFile({ path, before, after }: FixedFile, fix: Fix, reading: Reading, queries: Queries): void {
  const [dialect, grammar] = [dialectOf(path), grammarOf(path)];
  const room = MOST_EDITS - reading.observations.length - reading.others.length;
  if (!dialect || !grammar || room <= 0 || isMarkedGenerated(before)) return;
  if (Math.max(before.length, after.length) >= LIMITS.parsedChars) return;
  const [old, now] = [parseTree(grammar, `${before}\n`), parseTree(grammar, `${after}\n`)];
  // Either side's imports count: a swap drops one module and brings in another.
  const source = sourceOf([old, now], dialect);
  for (const edit of diffTrees(old, now, dialect).slice(0, room)) {
    if (onlyImports(edit, dialect)) continue;
    noteDeclarations(edit, reading);
    const line = (edit.removed[0] ?? edit.before).range().start.line + 1;
    const lesson = lessonOf(edit, source, (candidate, { site }) => {
      const count = (node: Node): number => countAt(node, grammar, candidate, queries);
      return count(site.before) > count(site.after);
    });
    if (!lesson) {
      reading.others.push({ path, line, ...sidesOf(edit) });
      continue;
    }
    const { site, guard: _, ...plain } = lesson;
    const samples = samplesOf(lesson, dialect);
    reading.observations.push({
      ...plain,
      fix,
      path,
      grammar,
      dialect,
      line: site.before.range().start.line + 1,
      samples,
    });
  }
}

function lessonOf(
  edit: Edit,
  source: Source,
  separates: (candidate: Candidate, lesson: Lesson) => boolean,
): Lesson | undefined {
  for (const shape of SHAPES) {
    const lesson = shape(edit, source);
    const candidates = lesson?.candidates.filter((each) => !holdsSecret(each) && separates(each, lesson)) ?? [];
    if (lesson && candidates.length > 0) return { ...lesson, candidates };
  }
  return undefined;
}

function holdsSecret({ code }: Candidate): boolean {
  const text = JSON.stringify(code);
  return maskSecrets(text) !== text;
}

/** The matches in or around `site`. */
function countAt(site: Node, grammar: string, { code }: Candidate, queries: Queries): number {
  try {
    const matches = statementOf(site).findAll(adaptQuery(queries(code), grammar));
    return matches.filter((match) => holds(match, site) || holds(site, match)).length;
  } catch {
    // Real code can hold what a pattern cannot say.
    return 0;
  }
}

function onlyImports(edit: Edit, dialect: Dialect): boolean {
  const isImport = (node: Node): boolean =>
    isKind(node, dialect.imports) || /^[^\n]*\brequire\([^\n]*$/.test(node.text());
  return isReplacement(edit) ? isImport(statementOf(edit.before)) : [...edit.added, ...edit.removed].every(isImport);
}

function noteDeclarations({ before, removed }: Edit, { retired, reshaped }: Reading): void {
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
