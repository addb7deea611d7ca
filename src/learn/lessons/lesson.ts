import type { Problem } from '../../errors.js';
import type { Evidence, Scar } from '../../scar/types.js';
import type { LearnContext, Source } from '../learner.js';
import type { Incident } from '../proof/incident.js';

/** One piece of evidence that something should not recur. */
export interface Lesson {
  /** Begins with its source's `prefix`, and is the same in every run. */
  id: string;
  source: NonNullable<Evidence['source']>;
  ref: string;
  title: string;
  /** For a lesson whose text can be edited: changes when that does. */
  version?: string;
  /** How much a scar for it would be worth, on the scale of `WORTH`. It orders the queue, and hides nothing. */
  worth: number;
  /** Masked. For a section, one entry for each of its statements; otherwise one for each occasion, latest first. */
  evidence: Evidence[];
  /** The scars that should have stopped it and did not. It is answered once one of them has another version. */
  reopens?: { id: string; version: string }[];
  /** Reads what only an author or a proof needs. */
  study(): Study;
}

export interface Study {
  /** The parts of the brief. Their texts are other people's, and raw. A general one is about the whole project. */
  parts: { heading: string; text: string; tag?: string; isGeneral?: boolean }[];
  incident?: Incident;
}

/** Where lessons of one kind come from. */
export interface LessonSource extends Source {
  prefix: string;
  /** What cannot be read is added to `problems`. With no source named, it stays on this machine. */
  list(context: LearnContext, problems: Problem[]): Promise<Lesson[]>;
  /** For a source that knows more lessons than it lists. */
  find?(id: string, context: LearnContext): Promise<Lesson | undefined>;
}

/** What one lesson of each kind starts at. What the user had to say again outranks everything that was only written. */
export const WORTH = { repeat: 10, correction: 6, section: 4, review: 4, failure: 3, gap: 3, fix: 2 } as const;

/** What a scar's evidence holds to say that it was drafted from the lesson as it now reads. */
export function markOf({ id, version }: Pick<Lesson, 'id' | 'version'>): string {
  return version ? `${id}@${version}` : id;
}

export function lessonIdOf(mark: string): string {
  return mark.replace(/@.*/, '');
}

const TELLING_LETTERS = 16;

/** The scars that came from a lesson, and whether they answer all of it. */
export function scarsFor(lesson: Lesson, scars: readonly Scar[]): { scars: Scar[]; isCovered: boolean } {
  const isCited = (part: Evidence, by: readonly Scar[]): boolean =>
    by.some(({ evidence }) => evidence.some((entry) => cites(entry, part)));
  const marksOf = ({ evidence }: Scar): string[] => evidence.flatMap((entry) => entry.lesson ?? []);
  const citing = scars.filter(
    (scar) =>
      marksOf(scar).some((mark) => lessonIdOf(mark) === lesson.id) ||
      lesson.evidence.some((part) => isCited(part, [scar])),
  );
  // A section is answered when each of its statements is. Anything else is, until it happens again.
  const parts = lesson.source === 'instructions' ? lesson.evidence : lesson.evidence.slice(0, 1);
  const unmarked = citing.filter((scar) => !lesson.version || !marksOf(scar).map(lessonIdOf).includes(lesson.id));
  const isMarked = citing.some((scar) => marksOf(scar).includes(markOf(lesson)));
  const reopened = scars.filter(({ id }) => lesson.reopens?.some((then) => then.id === id));
  const isWidened = reopened.some(({ version }) => !lesson.reopens?.some((then) => then.version === version));
  return {
    scars: [...new Set([...citing, ...reopened])],
    isCovered: isMarked || isWidened || parts.every((part) => isCited(part, unmarked)),
  };
}

function cites(entry: Evidence, part: Evidence): boolean {
  if (entry.source !== part.source) return false;
  const [ref = '', other = ''] = [entry.ref, part.ref];
  if (entry.source === 'commit') return ref !== '' && (ref.startsWith(other) || other.startsWith(ref));
  // Line numbers change whenever a file is edited, and a rule may be stated in several files.
  if (entry.source !== 'instructions' && ref !== other) return false;
  // A quote may be cut short, or begin with the line that leads into its list.
  const [quoted, said] = [lettersOf(entry.quote ?? ''), lettersOf(part.quote ?? '')];
  if (quoted === '' || said === '') return false;
  // A word or two, as in a table of contents, is part of many other instructions by chance.
  if (entry.source === 'instructions' && Math.min(quoted.length, said.length) < TELLING_LETTERS)
    return endsInItem(entry.quote ?? '', said) || endsInItem(part.quote ?? '', quoted);
  return said.includes(quoted) || quoted.endsWith(said);
}

function endsInItem(quote: string, letters: string): boolean {
  return [quote, quote.slice(quote.lastIndexOf(': ') + 1)].map(lettersOf).includes(letters);
}

/** Text without what formatting changes. */
export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}
