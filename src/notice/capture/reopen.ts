// When the user corrects what a scar is meant to stop, and the scar was silent, it is too narrow.
import { statOf } from '../../project/files.js';
import { isAtLeast, isNote, type Scar } from '../../scar/types.js';
import { areAlike, SAME_COMPLAINT, topicOf } from '../retro/cluster.js';
import { topicOfLesson } from '../retro/conduct.js';
import { sentencesOf } from '../retro/signals/prose.js';
import { termsOf } from '../retro/signals/terms.js';
import type { CapturedLesson } from './store.js';
import type { TrailLine } from './trail.js';

const MOST_STATEMENTS = 6;

/** The stems of each thing that a scar in force says: its title, its first sentences, and what its user once typed. */
export function scarTopics(scar: Scar): string[][] {
  if (isNote(scar) || !isAtLeast(scar.level, 'warn')) return [];
  const quotes = scar.evidence.flatMap(({ source, quote }) =>
    source === 'transcript' || source === 'instructions' ? (quote ?? []) : [],
  );
  return [scar.title, ...sentencesOf(scar.message).slice(0, 2), ...quotes]
    .slice(0, MOST_STATEMENTS)
    .map((statement) => topicOf(termsOf(statement).join(' ')));
}

export function isAbout(scar: Scar, topic: readonly string[]): boolean {
  return scarTopics(scar).some((stems) => areAlike(stems, topic, SAME_COMPLAINT));
}

/** `earlier` is all that came before the correction. */
export function tooNarrow(scars: readonly Scar[], lesson: CapturedLesson, earlier: readonly TrailLine[]): Scar[] {
  const topic = topicOfLesson(lesson);
  const lastDeed = earlier.findLastIndex(({ t }) => t === 'call');
  const turn = earlier.slice(
    Math.max(
      0,
      earlier.findLastIndex(({ t }, at) => t === 'prompt' && at < lastDeed),
    ),
  );
  if (turn.every(({ t }) => t === 'prompt')) return [];
  const passed = new Set(turn.flatMap((line) => (line.t === 'call' && line.passed) || []));
  return scars.filter((scar) => {
    // A scar that spoke was not heeded, which is another fault. A reminder may have spoken turns ago.
    if ((scar.once === 'conversation' ? earlier : turn).some(({ told }) => told?.includes(scar.id))) return false;
    const isMeant = isAbout(scar, topic) || (passed.has(scar.id) && namesRemedy(scar, topic));
    return isMeant && (statOf(scar.file)?.mtimeMs ?? 0) <= lesson.time + 1;
  });
}

/** "Use pnpm!" says little, and is plain enough when a scar about pnpm has just let npm through. */
function namesRemedy(scar: Scar, topic: readonly string[]): boolean {
  const programs = scar.triggers.flatMap((each) =>
    each.kind === 'command' ? each.matcher.run.map(([name]) => name) : [],
  );
  const [stems, others] = [new Set(scarTopics(scar).flat()), topic.filter((stem) => !programs.includes(stem))];
  return others.length > 0 && others.filter((stem) => stems.has(stem)).length >= others.length * SAME_COMPLAINT;
}
