// A review comment is a lesson. Those that were fetched are kept, so that briefs and proofs need no network.
import { readState, writeState } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { withLock } from '../../project/user-files.js';
import { join } from '../../syntax/paths.js';
import { maskSecrets } from '../../syntax/secrets.js';
import type { FixedCode } from '../proof/incident.js';
import type { Remark } from '../pull-requests/remarks.js';
import { fetchRemarks } from '../pull-requests/source.js';
import { describeFix } from './fix-brief.js';
import { type Lesson, type LessonSource, WORTH } from './lesson.js';
import { shortHash } from './sections.js';

const PREFIX = 'pr';
/** Each may hold two texts of a file. */
const MOST_KEPT = 200;

export const reviewLessons: LessonSource = {
  prefix: PREFIX,
  options: ['pr', 'prs'],
  async list(context, problems) {
    const { project, options } = context;
    if (options.pr === undefined && options.prs === undefined) return keptRemarks(project).map(toLesson);
    const remarks = (await fetchRemarks(context, problems)).map(masked);
    await withLock(project, fileOf(project), () => {
      const kept = new Map([...remarks, ...keptRemarks(project)].map((remark) => [idOf(remark), remark]));
      writeState(fileOf(project), JSON.stringify([...kept.values()].slice(0, Math.max(MOST_KEPT, remarks.length))));
    });
    return remarks.map(toLesson);
  },
};

function idOf({ number, path, evidence }: Remark): string {
  return `${PREFIX}-${number}-${shortHash(`${path} ${evidence.quote}`)}`;
}

function masked({ prose, change, ...rest }: Remark): Remark {
  const sides = change && { before: maskSecrets(change.before), after: maskSecrets(change.after) };
  return { ...rest, prose: maskSecrets(prose), change: sides };
}

function toLesson(remark: Remark): Lesson {
  const { number, prose, path, change, evidence, time } = remark;
  const incident: FixedCode | undefined =
    path && change ? { kind: 'fix', files: [{ path, ...change }], time } : undefined;
  return {
    id: idOf(remark),
    source: 'pr',
    ref: `#${number}`,
    title: evidence.quote ?? '',
    worth: WORTH.review * (incident ? 1 : 0.5),
    evidence: [evidence],
    study: () => ({
      parts: [
        { heading: `What a reviewer wrote${path ? ` on ${path}` : ''}`, text: prose },
        ...(incident ? describeFix(incident) : []),
      ],
      incident,
    }),
  };
}

function keptRemarks(project: Project): Remark[] {
  const kept = readState<Remark[]>(fileOf(project));
  return Array.isArray(kept) ? kept : [];
}

function fileOf(project: Project): string {
  return join(project.stateDir, 'learn', 'reviews.json');
}
