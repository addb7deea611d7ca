// What is done with every typed prompt. Weighing its cues would make the hook twice as slow, so that waits for the
// start of the next conversation, unless a glance says that the agent may have to hear of it now.
import { typedText } from '../../hosts/transcripts/typed.js';
import { readState } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import { maskSecrets } from '../../syntax/secrets.js';
import { stripEscapes } from '../../syntax/text.js';
import { foldText } from '../retro/signals/fold.js';
import { ownWords } from '../retro/signals/prose.js';
import hints from './hints.json' with { type: 'json' };
import { captureFolder, type PromptPlace, promptId, type TrailLineOf } from './trail.js';

/** What follows a slash command is the person's, as in a transcript. */
const SLASH_COMMAND = /^\s*\/[\w:-]+(?:\s+|$)/;

/** As `SAME_COMPLAINT`, with some slack, since a glance counts terms only roughly. */
const LIKENESS = 0.45;
const FEWEST_SHARED = 2;
const BETWEEN_WORDS = /[\s/,;:!?()[\]<>=+*`"@#]+|\.+(?!\w)/;
/** Chinese and Japanese put no spaces between words. */
const UNSPACED_FROM = '\u3040';

/** What earlier lessons and scars are about. `sift` writes it. */
export interface KnownTopics {
  /** The stems of each. */
  topics: string[][];
  /** Of all languages, with a space on either side of each. */
  stopWords: string;
}

/** Undefined for text that a machine wrote. */
export function promptLine(message: string, place: PromptPlace, time: number): TrailLineOf<'prompt'> | undefined {
  const typed = typedText(message.replace(SLASH_COMMAND, ''));
  if (typed === undefined) return undefined;
  return {
    t: 'prompt',
    time,
    id: promptId(place.session, typed),
    text: maskSecrets(stripEscapes(ownWords(typed))),
    ...place,
  };
}

export function topicsFile(project: Project): string {
  return join(captureFolder(project), 'topics.json');
}

/** True when the words may dictate a rule, or repeat something that is known. */
export function mayDeserveNudge(project: Project, words: string): boolean {
  const text = foldText(words);
  // What each `rule_request` and `repetition` cue of a pack holds, folded. Of a list, it holds all.
  const isHinted = (hint: string | string[]): boolean =>
    typeof hint === 'string' ? text.includes(hint) : hint.every(isHinted);
  if (Object.values(hints).some((language) => language.some(isHinted))) return true;
  const { topics = [], stopWords = '' } = readState<KnownTopics>(topicsFile(project)) ?? {};
  if (topics.length === 0) return false;
  const terms = [...new Set(text.split(BETWEEN_WORDS))].filter(
    (word) => word.length > 1 && !stopWords.includes(` ${word} `),
  );
  const spaced = ` ${terms.join(' ')}`;
  return topics.some((stems) => {
    const shared = stems.filter((stem) => spaced.includes(stem < UNSPACED_FROM ? ` ${stem}` : stem)).length;
    // One shared word is chance, unless there are hardly any others.
    const isEnough = shared >= FEWEST_SHARED || (terms.length === 1 && stems.length <= FEWEST_SHARED);
    return isEnough && (2 * shared) / (stems.length + terms.length) >= LIKENESS;
  });
}

export function isSlashCommand(message: string): boolean {
  return SLASH_COMMAND.test(message);
}
