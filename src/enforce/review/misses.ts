import fs from 'node:fs';
import { ScarsError } from '../../errors.js';
import { readText } from '../../project/files.js';
import { assertInside } from '../../project/links.js';
import { openProject, type Project, type ProjectOptions } from '../../project/project.js';
import { createScarFile, takenIds } from '../../project/scar-files.js';
import { displayPath, type ScarFileOption } from '../../project/scars.js';
import { missesFile } from '../../project/sources.js';
import { updateUserFile, withLock } from '../../project/user-files.js';
import { compileMissPattern, type Miss, parseMisses } from '../../scar/misses.js';
import { SEVERITIES, type Severity } from '../../scar/types.js';
import { formatScar, toId } from '../../scar/write.js';
import { type Pattern, testPattern } from '../../syntax/regex/pattern.js';
import { normalizeText, oneLine, truncate } from '../../syntax/text.js';

export interface RecordMissOptions extends ProjectOptions, ScarFileOption {
  /** What the review did not catch. It is the message that the agent is told. */
  whatMissed: string;
  /** A Python or JavaScript regex, matched in any letter case. */
  pattern: string;
  /** Default: `warning`. */
  severity?: Severity;
  /** Code that the pattern must match. A scar file keeps it as its Bad example. */
  example?: string;
}

export interface RecordedMiss extends Miss {
  /** Where it was written. */
  file: string;
}

const LONGEST_TITLE = 100;

/** Records a mistake as a `block` scar: in review_scars.jsonl when that exists or is named, and else as a scar file. */
export async function recordMiss(options: RecordMissOptions): Promise<RecordedMiss> {
  const { whatMissed, pattern, severity = 'warning', example, scarFile } = options;
  if (whatMissed.trim() === '') throw new ScarsError('The description is empty.', 'Say what the review missed.');
  if (!SEVERITIES.includes(severity))
    throw new ScarsError(`"${severity}" is not a severity.`, `Use one of ${SEVERITIES.join(', ')}.`);
  const compiled = compileMissPattern(pattern);
  if (example !== undefined && !testPattern(compiled, normalizeText(example)))
    throw new ScarsError(
      `"${pattern}" does not match the example.`,
      'Mend the pattern, so that it would have caught it.',
    );
  const project = openProject(options);
  const miss = { what_missed: whatMissed, pattern, severity, created_at: new Date().toISOString() };
  const list = missesFile(project, scarFile);
  const { id, file } = await withLock(project, list, () =>
    scarFile !== undefined || fs.existsSync(list)
      ? appendMiss(project, list, miss)
      : writeScar(project, miss, compiled, example),
  );
  return { id, ...miss, file: displayPath(project, file) };
}

/** The misses in review_scars.jsonl, oldest first. Lines that cannot be read are left out; `listScars` names them. */
export async function loadReviewScars(options: ProjectOptions & ScarFileOption = {}): Promise<Miss[]> {
  const project = openProject(options);
  const file = missesFile(project, options.scarFile);
  assertInside(project, file);
  const text = readText(file);
  if (text === undefined) throw new ScarsError(`${file} is not a text file.`, 'Save it as UTF-8.');
  return parseMisses(text ?? '', file).misses.map(({ line: _, ...miss }) => miss);
}

type NewMiss = Omit<Miss, 'id'>;
type Place = Pick<RecordedMiss, 'id' | 'file'>;

function appendMiss(project: Project, file: string, miss: NewMiss): Place {
  let time = Date.now();
  updateUserFile(project, file, (text) => {
    const { misses, problems } = parseMisses(text ?? '', file);
    if (misses.length === 0 && problems.length > 0)
      throw new ScarsError(
        `${file} holds something other than recorded misses, and is unchanged.`,
        'Name another file.',
      );
    while (text?.includes(`rscar_${time}`)) time++;
    const lineBreak = text && !text.endsWith('\n') ? '\n' : '';
    return `${text ?? ''}${lineBreak}${JSON.stringify({ id: `rscar_${time}`, ...miss })}\n`;
  });
  return { id: `rscar_${time}`, file };
}

function writeScar(project: Project, miss: NewMiss, { source, flags }: Pattern, example: string | undefined): Place {
  const id = toId(miss.what_missed, takenIds(project));
  const markdown = formatScar({
    frontMatter: {
      level: 'block',
      severity: miss.severity,
      confidence: 'hard-rule',
      match: { text: `(?${flags.includes('s') ? 'is' : 'i'})${source}` },
      evidence: [{ date: miss.created_at.slice(0, 'YYYY-MM-DD'.length), source: 'manual' }],
      ...(example === undefined ? { imported: 'record-miss' } : {}),
    },
    title: truncate(oneLine(miss.what_missed), LONGEST_TITLE),
    message: miss.what_missed,
    examples: example === undefined ? [] : [{ expect: 'bad', tag: 'text', path: 'example.txt', text: example }],
  });
  return { id, file: createScarFile(project, id, markdown) };
}
