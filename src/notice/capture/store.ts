// The captured lessons, in a folder for each month. Records are only ever appended, and a month is deleted whole.
import fs from 'node:fs';
import type { Entry } from '../../hosts/transcripts/types.js';
import { appendRecords, readState, writeState } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { DAY_MS, dayOf } from '../../syntax/dates.js';
import { join } from '../../syntax/paths.js';
import type { PromptMoment } from '../retro/scan/moments.js';
import { entriesOfTrail, workAround } from './entries.js';
import { captureFolder, type PromptPlace, parseLines, readTrail, trailFile, trailsFolder } from './trail.js';

/** A conversation that has rested this long is unlikely to be resumed. */
const TRAIL_DAYS = 14;
/** Hosts delete their transcripts after a month or so. */
const LESSON_DAYS = 180;
const MONTH = /^\d{4}-\d\d$/;

/** A typed correction or rule. Every text in it is masked. */
export interface CapturedLesson
  extends PromptPlace,
    Pick<PromptMoment, 'time' | 'text' | 'terms' | 'correction' | 'repetition' | 'rule'> {
  id: string;
  /** The scars that are about the same thing and let the mistake through, each as it then was. */
  reopens?: { id: string; version: string }[];
}

/** Oldest first. */
export function readCaptured(project: Project): CapturedLesson[] {
  const stored = monthsOf(project).flatMap((month) => {
    try {
      return parseLines<CapturedLesson>(fs.readFileSync(join(captureFolder(project), month, 'lessons.jsonl'), 'utf8'));
    } catch {
      return [];
    }
  });
  // Parallel hooks may each have added one.
  return [...new Map(stored.filter(isWhole).map((lesson) => [lesson.id, lesson])).values()].sort(
    (a, b) => a.time - b.time,
  );
}

export function storeCaptured(project: Project, lessons: readonly CapturedLesson[]): void {
  for (const lesson of lessons) appendRecords(join(monthFolder(project, lesson), 'lessons.jsonl'), [lesson]);
}

/** What was done before and after a lesson: the whole trail while that is kept, and then the part around it. */
export function entriesOfCaptured(project: Project, lesson: CapturedLesson): Entry[] {
  const live = entriesOfTrail(readTrail(trailFile(project, lesson.session)), lesson.session);
  return live.some(({ id }) => id === lesson.id) ? live : (readState<Entry[]>(workFile(project, lesson)) ?? []);
}

/** Deletes old trails, apart from the work around their lessons, and old lessons. */
export function removeOldCaptures(project: Project, lessons: readonly CapturedLesson[], now: number): void {
  for (const file of trailsOf(project)) {
    if (now - fs.statSync(file).mtimeMs <= TRAIL_DAYS * DAY_MS) continue;
    for (const lesson of lessons.filter(({ session }) => trailFile(project, session) === file)) {
      const entries = entriesOfCaptured(project, lesson);
      const { start, end } = workAround(
        entries,
        entries.findIndex(({ id }) => id === lesson.id),
      );
      writeState(workFile(project, lesson), JSON.stringify(entries.slice(start, end)));
    }
    fs.rmSync(file, { force: true });
  }
  const oldestKept = monthOf(now - LESSON_DAYS * DAY_MS);
  for (const month of monthsOf(project).filter((name) => name < oldestKept))
    fs.rmSync(join(captureFolder(project), month), { recursive: true, force: true });
}

export function trailsOf(project: Project): string[] {
  return namesIn(trailsFolder(project)).map((name) => join(trailsFolder(project), name));
}

function isWhole({ id, session, time, text, terms }: CapturedLesson): boolean {
  return [id, session, text, terms].every((value) => typeof value === 'string') && typeof time === 'number';
}

function monthOf(time: number): string {
  return dayOf(time).slice(0, 'YYYY-MM'.length);
}

function monthFolder(project: Project, { time }: CapturedLesson): string {
  return join(captureFolder(project), monthOf(time));
}

function workFile(project: Project, lesson: CapturedLesson): string {
  return join(monthFolder(project, lesson), `${lesson.id}.json`);
}

function monthsOf(project: Project): string[] {
  return namesIn(captureFolder(project)).filter((name) => MONTH.test(name));
}

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder).sort();
  } catch {
    return [];
  }
}
