// Reads one fix: the mistake that each of its edits mended, as plain data that outlives the syntax trees.
import { LIMITS } from '../../limits.js';
import { withoutShared } from '../../prove/rewind/excerpt.js';
import { isMarkedGenerated } from '../../syntax/generated.js';
import { groupBy } from '../../syntax/groups.js';
import { dialectOf, factsOf, grammarOf, languageOf } from '../../syntax/languages/index.js';
import { maskSecrets } from '../../syntax/secrets.js';
import { type Node, parseTree } from '../../syntax/tree/parser.js';
import { type Sample, samplesOf } from './examples.js';
import type { Fix, FixedFile } from './fix.js';
import type { FixPattern, Mistake } from './mistake.js';
import { SHAPES } from './shapes/index.js';
import { type FileNames, isShared, namesOf } from './syntax/names.js';
import {
  callOf,
  holds,
  isKind,
  isLiteral,
  keyOf,
  kindOf,
  matchesBelow,
  partsOf,
  printOf,
  statementOf,
} from './syntax/nodes.js';
import { diffTrees, type Edit, isReplacement } from './syntax/tree-diff.js';

/** A mistake at one place, with the patterns that fire there before the fix and are silent after it. */
export interface FixedMistake extends Omit<Mistake, 'site' | 'guard'> {
  fix: Omit<Fix, 'files'>;
  language: string;
  path: string;
  line: number;
  samples: Sample[];
  /** How many edits of the same fix are about something else. */
  otherEdits: number;
}

/** The places at which one mistake was mended. */
export type SameMistake = [FixedMistake, ...FixedMistake[]];

export interface FixReading {
  mistakes: FixedMistake[];
  /** The edits of no known shape. */
  others: { path: string; line: number; before: string; after: string }[];
  /** Some edits only follow a function or field that the fix renamed, removed or gave other parameters. */
  isRedeclaration: boolean;
}

interface Notes extends Pick<FixReading, 'others'> {
  mistakes: Omit<FixedMistake, 'fix' | 'otherEdits'>[];
  redeclared: string[];
}

/** A change with more edits is a rewrite, and the rest of it is not read. */
const MOST_EDITS = 200;
/** A diff shows so many lines around an edit, so its author has seen them. */
const CONTEXT_LINES = 3;
/** One match left in those lines may have been overlooked. More were left on purpose. */
const MOST_OVERLOOKED = 1;
const QUOTED_CHARS = 200;
const IMPORTS = /^(?:import|from|package|(?:pub )?use)\b|\brequire\(/m;

export function readFix({ files, ...fix }: Fix): FixReading {
  const notes: Notes = { mistakes: [], others: [], redeclared: [] };
  for (const file of files) readFile(file, notes);
  const { mistakes: all, others, redeclared } = notes;
  const mistakes = all
    .filter(({ subject = '' }) => !redeclared.includes(subject))
    .map((each) => ({ ...each, fix, otherEdits: others.length + all.filter(({ key }) => key !== each.key).length }));
  return { mistakes, others, isRedeclaration: mistakes.length < all.length };
}

export function groupByMistake(mistakes: readonly FixedMistake[]): SameMistake[] {
  return groupBy(mistakes, ({ language, key }) => `${language} ${key}`);
}

export function fixesOf(places: SameMistake): FixedMistake['fix'][] {
  return groupBy(places, ({ fix }) => JSON.stringify(fix.evidence)).map(([{ fix }]) => fix);
}

function readFile({ path, before, after }: FixedFile, notes: Notes): void {
  const [language = '', grammar = ''] = [languageOf(path), grammarOf(path)];
  const dialect = dialectOf(language);
  const room = MOST_EDITS - notes.mistakes.length - notes.others.length;
  if (!dialect || room <= 0 || isMarkedGenerated(before)) return;
  if (Math.max(before.length, after.length) >= LIMITS.parsedChars) return;
  // Parsing is most of the cost, and a fix changes little of a file.
  const texts = withoutShared(path, [before, after], IMPORTS);
  const [old, now] = texts.map((text) => parseTree(grammar, `${text}\n`)) as [Node, Node];
  // Either side's imports count: a swap drops one module and brings in another.
  const file = namesOf([old, now], grammar, dialect);
  for (const edit of diffTrees(old, now, dialect).slice(0, room)) {
    if (onlyImports(edit, file) || isInTest(edit.before, file)) continue;
    notes.redeclared.push(...redeclaredBy(edit));
    const mistake = mistakeOf(edit, file);
    if (mistake) {
      const { site, guard: _, ...plain } = mistake;
      const samples = samplesOf(mistake, dialect);
      notes.mistakes.push({ ...plain, language, path, line: lineOf(site.before), samples });
    } else notes.others.push({ path, line: lineOf(edit.removed[0] ?? edit.before), ...sidesOf(edit) });
  }
}

/** An edit belongs to the first shape that has a pattern which the real fix bears out. */
function mistakeOf(edit: Edit, file: FileNames): Mistake | undefined {
  for (const shape of SHAPES) {
    const mistake = shape(edit, file);
    const patterns = mistake?.patterns.flatMap((pattern) => borneOut(pattern, mistake, file) ?? []) ?? [];
    if (mistake && patterns.length > 0) return { ...mistake, patterns };
  }
  return undefined;
}

/** The pattern, if the fix took a match away and did not leave the same thing standing in the lines beside it. */
function borneOut(pattern: FixPattern, { site }: Mistake, file: FileNames): FixPattern | undefined {
  const { grammar, dialect } = file;
  const written = JSON.stringify(pattern.code);
  if (maskSecrets(written) !== written) return undefined;
  const find = matchesBelow(pattern.code, grammar);
  const at = (node: Node): Node[] =>
    find(statementOf(node, dialect)).filter((match) => holds(match, node) || holds(node, match));
  const [before, after] = [at(site.before), at(site.after)];
  const [match] = before;
  if (!match || before.length <= after.length) return undefined;
  const { start, end } = site.after.range();
  const isNear = (node: Node): boolean =>
    node.range().end.line >= start.line - CONTEXT_LINES && node.range().start.line <= end.line + CONTEXT_LINES;
  const beside = statementOf(site.after, dialect).parent()?.children().filter(isNear) ?? [];
  if (beside.flatMap(find).filter(isNear).length - after.length > MOST_OVERLOOKED) return undefined;
  return { ...pattern, mended: takesVariable(match, file) ? printOf(match.text()) : undefined };
}

/** Otherwise, as in `close()` or `type: 'asset'`, the good uses read the same as the mistake. */
function takesVariable(match: Node, file: FileNames): boolean {
  const values = callOf(match, file.dialect)?.args ?? (keyOf(match, file.dialect) ? partsOf(match).slice(1) : [match]);
  return values.some((value) => !isLiteral(value, file.dialect) && !isShared(value, file));
}

function onlyImports(edit: Edit, { dialect }: FileNames): boolean {
  const isImport = (node: Node): boolean =>
    isKind(node, dialect.imports) || /^[^\n]*\brequire\([^\n]*$/.test(node.text());
  return (isReplacement(edit) ? [statementOf(edit.before, dialect)] : [...edit.added, ...edit.removed]).every(isImport);
}

/** Rust keeps its tests in the files that they test. */
function isInTest(node: Node, { grammar }: FileNames): boolean {
  const { decorators = [], testDecorator } = factsOf(grammar).constructs() ?? {};
  const marks = node.ancestors().map((each) => each.prev());
  return marks.some((mark) => isKind(mark, decorators) && testDecorator?.test(mark?.text().replace(/^\W+/, '') ?? ''));
}

function redeclaredBy({ before, removed }: Edit): string[] {
  const nameOf = (node: Node | null): string | undefined =>
    /(?:definition|declaration|declarator|signature|_item|_spec)$/.test(kindOf(node))
      ? node?.field('name')?.text()
      : undefined;
  const owner = nameOf(before.parent());
  const isInterface = owner === before.text() || /parameter/.test(kindOf(before));
  return [isInterface ? owner : undefined, ...removed.map(nameOf)].filter((name) => name !== undefined);
}

function sidesOf(edit: Edit): { before: string; after: string } {
  const textOf = (nodes: Node[]): string => nodes.map((node) => node.text().slice(0, QUOTED_CHARS)).join(' ');
  const [before, after] = isReplacement(edit) ? [[edit.before], [edit.after]] : [edit.removed, edit.added];
  return { before: textOf(before), after: textOf(after) };
}

function lineOf(node: Node): number {
  return node.range().start.line + 1;
}
