// Each open entry of the gap log is a lesson.
import { gapLogFile, readGapLog } from '../../notice/gaps/log.js';
import { displayPath } from '../../project/scars.js';
import { safeLine } from '../../syntax/secrets.js';
import { type LessonSource, WORTH } from './lesson.js';
import { projectFacts } from './project-facts.js';
import { shortHash } from './sections.js';

const PREFIX = 'gap';
const QUOTE_CHARS = 240;

export const gapLessons: LessonSource = {
  prefix: PREFIX,
  options: ['gaps'],
  async list({ project, files }, problems) {
    const log = readGapLog(project);
    problems.push(...log.problems);
    return log.open.map(({ date, should_have: missedBy, caught_by: caughtBy, text, line }) => ({
      id: `${PREFIX}-${shortHash(text)}`,
      source: 'gap',
      ref: `${displayPath(project, gapLogFile(project))}:${line}`,
      title: safeLine(text, QUOTE_CHARS),
      worth: WORTH.gap,
      evidence: [{ ...(date && { date }), source: 'gap', quote: safeLine(text, QUOTE_CHARS) }],
      study: () => ({
        parts: [
          { heading: `What ${caughtBy} caught, and ${missedBy} should have`, text },
          ...projectFacts(project, files()),
        ],
      }),
    }));
  },
};
