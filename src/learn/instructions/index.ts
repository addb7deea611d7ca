import { blameLines } from '../../project/git/blame.js';
import type { Project } from '../../project/project.js';
import { listProjectFiles } from '../../project/tree.js';
import type { Evidence } from '../../scar/types.js';
import { dayOf } from '../../syntax/dates.js';
import { join } from '../../syntax/paths.js';
import { safeQuote } from '../../syntax/secrets.js';
import { digestOf, type LearnCache } from '../cache/tables.js';
import { type CompiledInstruction, compileRule } from './compile.js';
import { type InstructionFile, readInstructionFiles } from './files/discover.js';
import { statementsIn } from './files/statements.js';
import { type InstructionRule, mergeRules } from './merge.js';
import { quoteOf } from './quote.js';
import { type Survey, surveyOf } from './survey.js';

export interface InstructionRules {
  rules: InstructionRule[];
  declined: { what: string; reason: string }[];
}

type CompiledStatement = CompiledInstruction & { text: string; line: number };

/** Evidence points to its line, so a short quote will do. */
const QUOTE_CHARS = 240;

/** Compiles the project's instruction files. A rule that several of them state comes once. */
export function compileInstructions(project: Project, cache?: LearnCache): InstructionRules {
  const paths = listProjectFiles(project);
  const survey = surveyOf(paths);
  const { files, problems } = readInstructionFiles(project, paths);
  const table = cache?.table<CompiledStatement[]>('instructions');
  const layout = digestOf(paths.join('\0'));
  const compiled = files.map((file) => {
    const key = digestOf(layout + JSON.stringify(file));
    const known = table?.get(key);
    const statements = known ?? compileFile(file, survey);
    if (!known) table?.set(key, statements);
    // Merging changes the rules, and the table is saved after that.
    return withEvidence(project, file.path, structuredClone(statements));
  });
  const rules = mergeRules(compiled.flatMap((each) => each.rules));
  const unread = problems.map(({ file, message }) => ({ what: file, reason: message }));
  return { rules, declined: [...unread, ...compiled.flatMap(({ declined }) => declined)] };
}

function compileFile({ markdown, folder, globs }: InstructionFile, survey: Survey): CompiledStatement[] {
  return statementsIn(markdown).map(({ text, line, headings, leadIn }, at, all) => ({
    text,
    line,
    ...compileRule(withException(text, all[at + 1]?.text), { survey, folder, globs, headings, leadIn }),
  }));
}

function withEvidence(project: Project, path: string, compiled: CompiledStatement[]): InstructionRules {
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

/** An exception often has a line of its own, under its rule. */
function withException(text: string, next = ''): string {
  return /^(?:the )?(?:only |one )?except(?:ions?)?\b/i.test(next) ? `${text.replace(/[.:]$/, '')}. ${next}` : text;
}
