// Finds the corrections and dictated rules among the prompts that the trails have gained, and stores them as lessons.
import { readState, statOf, writeState } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import type { Scar } from '../../scar/types.js';
import { basename, join } from '../../syntax/paths.js';
import { isAboutConduct, topicOfLesson } from '../retro/conduct.js';
import { readPrompt } from '../retro/scan/prompts.js';
import { allStopWords } from '../retro/signals/lexicon.js';
import { signalsWith } from '../retro/signals/read.js';
import { inOrder } from './entries.js';
import { type KnownTopics, topicsFile } from './prompt.js';
import { scarTopics, tooNarrow } from './reopen.js';
import { type CapturedLesson, readCaptured, removeOldCaptures, storeCaptured, trailsOf } from './store.js';
import { captureFolder, readTrail, type TrailLine, type TrailLineOf, unendedCalls } from './trail.js';

const QUOTE_CHARS = 300;
/** Every prompt is compared with the topics of so many of the latest lessons. */
const MOST_TOPICS = 400;
/** What a person says as they refuse a call is a correction, whatever its words. */
const REFUSAL: CapturedLesson['correction'] = { score: 1, reasons: ['post_interrupt'] };

/** By a trail's name: its size, and the time of its last prompt, when it was last read. */
type Progress = Record<string, { bytes: number; time: number } | undefined>;

export interface Sifted {
  /** All that were ever captured and are still kept, oldest first. */
  lessons: CapturedLesson[];
  /** False when the disk took nothing. The trails are then read again next time. */
  isStored: boolean;
}

export function sift(project: Project, scars: readonly Scar[], now = Date.now()): Sifted {
  const progressFile = join(captureFolder(project), 'sifted.json');
  const [last, progress]: [Progress, Progress] = [readState<Progress>(progressFile) ?? {}, {}];
  const lessons = new Map(readCaptured(project).map((lesson) => [lesson.id, lesson]));
  const fresh: CapturedLesson[] = [];
  const trails = trailsOf(project);
  for (const file of trails) {
    const [known, bytes] = [last[basename(file)], statOf(file)?.size ?? 0];
    const lines = known?.bytes === bytes ? [] : inOrder(readTrail(file));
    let time = known?.time ?? 0;
    for (const [at, line] of lines.entries()) {
      if (line.t !== 'prompt' || lessons.has(line.id) || (line.time < (known?.time ?? 0) && !line.refuses)) continue;
      time = Math.max(time, line.time);
      const lesson = lessonOf(line, lines.slice(0, at), scars);
      if (lesson) fresh.push(lesson);
      if (lesson) lessons.set(lesson.id, lesson);
    }
    progress[basename(file)] = { bytes, time };
  }
  const all = [...lessons.values()].sort((a, b) => a.time - b.time);
  try {
    storeCaptured(project, fresh);
    if (trails.length > 0) writeState(progressFile, JSON.stringify(progress));
    const topics = [...all.slice(-MOST_TOPICS).map(topicOfLesson), ...scars.flatMap(scarTopics)];
    if (topics.length > 0)
      writeState(
        topicsFile(project),
        JSON.stringify({ topics, stopWords: ` ${allStopWords().join(' ')} ` } satisfies KnownTopics),
      );
    removeOldCaptures(project, all, now);
    return { lessons: all, isStored: true };
  } catch {
    return { lessons: all, isStored: false };
  }
}

/** `earlier` is all that came before the prompt. */
function lessonOf(
  prompt: TrailLineOf<'prompt'>,
  earlier: readonly TrailLine[],
  scars: readonly Scar[],
): CapturedLesson | undefined {
  const { id, time, session, host, cwd } = prompt;
  const previous = earlier.at(-1);
  const moment = readPrompt(
    { signals: signalsWith(), quoteChars: QUOTE_CHARS },
    { key: 0, time },
    {
      text: prompt.text,
      previousReply: earlier.findLast((line) => line.t === 'reply')?.text,
      afterInterrupt: previous?.t === 'call' || previous?.t === 'result',
      afterDenial: previous?.t === 'call' && unendedCalls(earlier).includes(previous),
      isFirst: earlier.every(({ t }) => t === 'prompt'),
    },
  );
  const { text, terms, rule, repetition } = moment;
  const correction = moment.correction ?? (prompt.refuses && moment.instructs ? REFUSAL : undefined);
  if (prompt.text === '' || !(isAboutConduct(moment) || (prompt.refuses && correction))) return undefined;
  const lesson = { id, time, session, host, cwd, text, terms, rule, correction, repetition };
  const reopens = correction ? tooNarrow(scars, lesson, earlier) : [];
  return reopens.length > 0
    ? { ...lesson, reopens: reopens.map((scar) => ({ id: scar.id, version: scar.version })) }
    : lesson;
}
