import { blameLines } from '../../project/git/blame.js';
import type { Project } from '../../project/project.js';
import { listProjectFiles } from '../../project/tree.js';
import { dayOf } from '../../syntax/dates.js';
import { join } from '../../syntax/paths.js';
import { safeQuote } from '../../syntax/secrets.js';
import { compileRule } from './compile.js';
import { type InstructionFile, readInstructionFiles } from './files/discover.js';
import { statementsIn } from './files/statements.js';
import { type InstructionRule, mergeRules } from './merge.js';
import { quoteOf } from './quote.js';
import { type Survey, surveyOf } from './survey.js';

export interface InstructionRules {
  rules: InstructionRule[];
  declined: { what: string; reason: string }[];
}

/** Evidence points to its line, so a short quote will do. */
const QUOTE_CHARS = 240;

/** Compiles the project's instruction files. A rule that several of them state comes once. */
export function compileInstructions(project: Project): InstructionRules {
  const paths = listProjectFiles(project);
  const survey = surveyOf(paths);
  const { files, problems } = readInstructionFiles(project, paths);
  const compiled = files.map((file) => compileFile(project, file, survey));
  const rules = mergeRules(compiled.flatMap((each) => each.rules));
  const unread = problems.map(({ file, message }) => ({ what: file, reason: message }));
  return { rules, declined: [...unread, ...compiled.flatMap(({ declined }) => declined)] };
}

function compileFile(
  project: Project,
  { path, markdown, folder, globs }: InstructionFile,
  survey: Survey,
): InstructionRules {
  const outcomes = statementsIn(markdown).map(({ text, line, headings, leadIn }) => ({
    line,
    text,
    ...compileRule(text, { survey, folder, globs, headings, leadIn }),
  }));
  const lines = outcomes.filter(({ rules }) => rules.length > 0).map(({ line }) => line);
  const origins =
    project.git && lines.length > 0 ? blameLines(join(project.root, path), lines, project.env) : undefined;
  return {
    rules: outcomes.flatMap(({ line, text, rules }) => {
      const time = origins?.get(line)?.time;
      const date = time === undefined ? {} : { date: dayOf(time) };
      return rules.map((scar) => ({
        scar,
        evidence: [
          {
            ...date,
            source: 'instructions' as const,
            ref: `${path}:${line}`,
            quote: quoteOf(text, scar.title, QUOTE_CHARS),
          },
        ],
      }));
    }),
    declined: outcomes.flatMap(({ line, text, declined }) =>
      declined ? [{ what: `${path}:${line}: ${safeQuote(text, QUOTE_CHARS)}`, reason: declined }] : [],
    ),
  };
}
