// Each section of each instruction file is a lesson.
import type { Project } from '../../project/project.js';
import { safeLine } from '../../syntax/secrets.js';
import { headline } from '../../syntax/text.js';
import { type InstructionFile, readInstructionFiles } from '../instructions/files/discover.js';
import { statementsIn } from '../instructions/files/statements.js';
import { type Lesson, type LessonSource, WORTH } from './lesson.js';
import { projectFacts } from './project-facts.js';
import { SECTION_PREFIX, sectionsOf } from './sections.js';

const QUOTE_CHARS = 240;
const TITLE_CHARS = 100;
/** Sections that sound like rules come first. */
const FIRM_WORDS = /\b(?:never|always|must|do not|don't|avoid|only|before|instead|no)\b/gi;

export const instructionLessons: LessonSource = {
  prefix: SECTION_PREFIX,
  options: ['instructions'],
  async list(context, problems) {
    const [project, paths] = [context.project, context.files()];
    const { files, problems: unread } = readInstructionFiles(project, paths, { withNamed: true });
    problems.push(...unread);
    return files.flatMap((file) => lessonsIn(project, paths, file));
  },
};

function lessonsIn(project: Project, paths: readonly string[], file: InstructionFile): Lesson[] {
  const { path, markdown, folder, globs } = file;
  const statements = statementsIn(markdown);
  const reach = globs.join(', ') || (folder && `${folder}/`);
  return sectionsOf(path, markdown).map(({ id, version, headings, line, endLine, text }) => {
    const own = statements.filter((statement) => statement.line >= line && statement.line <= endLine);
    return {
      id,
      version,
      source: 'instructions',
      ref: `${path}:${line}`,
      title: safeLine(headings.at(-1) ?? headline(text), TITLE_CHARS),
      worth: WORTH.section * Math.min(1.25, Math.log2(1 + (text.match(FIRM_WORDS)?.length ?? 0)) / 2),
      evidence: (own.length > 0 ? own : [{ line, text }]).map((statement) => ({
        source: 'instructions',
        ref: `${path}:${statement.line}`,
        quote: safeLine(statement.text, QUOTE_CHARS),
      })),
      study: () => ({
        parts: [
          { heading: 'The section', text, tag: 'markdown' },
          { heading: 'It stands under', text: headings.slice(0, -1).join(' > ') },
          { heading: 'Its file speaks only for', text: reach },
          ...projectFacts(project, paths, folder),
        ],
      }),
    };
  });
}
