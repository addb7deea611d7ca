import { blameLines } from '../../project/git/blame.js';
import type { Project } from '../../project/project.js';
import type { Evidence } from '../../scar/types.js';
import { dayOf } from '../../syntax/dates.js';
import { join } from '../../syntax/paths.js';
import { safeQuote } from '../../syntax/secrets.js';
import { digestOf } from '../cache/tables.js';
import type { Declined, ScarDraft } from '../draft.js';
import type { LearnContext } from '../learner.js';
import type { CompiledStatement } from './compile.js';
import { readInstructionFiles } from './files/discover.js';
import { type InstructionRule, mergeRules } from './merge.js';
import { quoteOf } from './quote.js';

/** Evidence points to its line, so a short quote will do. */
const QUOTE_CHARS = 240;

/** The rules that the project's instruction files state. One that several of them state comes once. */
export async function learnFromInstructions(
  context: LearnContext,
): Promise<{ drafts: ScarDraft[]; declined: Declined[] }> {
  const [project, paths] = [context.project, context.files()];
  const { files, problems } = readInstructionFiles(project, paths);
  const [table, key] = [
    context.cache.table<CompiledStatement[][]>('instructions'),
    digestOf(JSON.stringify([paths, files])),
  ];
  const known = files.length === 0 ? [] : table.get(key);
  const statements = known ?? (await import('./compile.js')).compileFiles(files, paths);
  if (!known) table.set(key, statements);
  // Merging changes the rules, and the table is saved after that.
  const compiled = files.map(({ path }, index) =>
    withEvidence(project, path, structuredClone(statements[index] ?? [])),
  );
  const grounds = { kind: 'check', source: 'instructions', reason: 'Your instructions say so.' } as const;
  const unread = problems.map(({ file, message }) => ({ what: file, reason: message }));
  return {
    drafts: mergeRules(compiled.flatMap(({ rules }) => rules)).map((rule) => ({ ...grounds, ...rule })),
    declined: [...unread, ...compiled.flatMap(({ declined }) => declined)],
  };
}

function withEvidence(
  project: Project,
  path: string,
  compiled: CompiledStatement[],
): { rules: InstructionRule[]; declined: Declined[] } {
  const lines = compiled.filter(({ rules }) => rules.length > 0).map(({ line }) => line);
  const origins =
    project.git && lines.length > 0 ? blameLines(join(project.root, path), lines, project.env) : undefined;
  const evidenceOf = (line: number, quote: string): Evidence => {
    const time = origins?.get(line)?.time;
    return { ...(time !== undefined && { date: dayOf(time) }), source: 'instructions', ref: `${path}:${line}`, quote };
  };
  return {
    rules: compiled.flatMap(({ line, text, rules }) =>
      rules.map((scar) => ({ scar, evidence: [evidenceOf(line, quoteOf(text, scar.title, QUOTE_CHARS))] })),
    ),
    declined: compiled.flatMap(({ line, text, declined }) =>
      declined ? [{ what: `${path}:${line}: ${safeQuote(text, QUOTE_CHARS)}`, reason: declined }] : [],
    ),
  };
}
