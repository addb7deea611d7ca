// What is done with every typed prompt. Weighing its cues would make the hook a third slower, so that waits for the
// start of the next conversation, unless a glance says that the agent may have to hear of it now.
import { typedText } from '../../hosts/transcripts/typed.js';
import { readState } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import { maskSecrets } from '../../syntax/secrets.js';
import { stripEscapes } from '../../syntax/text.js';
import { foldText } from '../retro/signals/fold.js';
import { ownWords } from '../retro/signals/prose.js';
import { captureFolder, type PromptPlace, promptId, type TrailLineOf } from './trail.js';

/** What follows a slash command is the person's, as in a transcript. */
export const SLASH_COMMAND = /^\s*\/[\w:-]+(?:\s+|$)/;

/** Each `rule_request` and `repetition` cue of a pack holds one of these, as `foldText` gives it. */
const HINTS = {
  en: [
    ...['always', 'never', 'dont ever', 'now on', 'here on', 'henceforth', 'future', 'forward', 'next time', 'rule'],
    ...['remember', 'memor', 'in mind', 'whenever', 'every time', 'each time', 'md'],
    ...['again', 'told you', 'telling you', 'many times', 'you keep', 'i said', 'i mentioned', 'th time'],
    ...['second time', 'third time', 'last time'],
  ],
  de: [
    'ab jetzt',
    'ab sofort',
    'von nun',
    'von jetzt',
    'kunft',
    'merk',
    'nachstes mal',
    'immer',
    ' nie',
    'gedachtnis',
    'gesagt',
    'wie oft',
    'schon wieder',
  ],
  es: ['a partir', 'en adelante', 'recuerda', 'proxima vez', 'siempre', 'nunca', 'dije', 'he dicho', 'cuantas veces'],
  fr: [
    'desormais',
    'dorenavant',
    'lavenir',
    'souviens',
    'retiens',
    'prochaine fois',
    'toujours',
    'jamais',
    'memoire',
    'ai dit',
    'deja dit',
    'combien de fois',
  ],
  pt: ['em diante', 'daqui', 'lembre', 'sempre', 'disse', 'falei', 'quantas vezes'],
  ru: [
    'запомни',
    'впредь',
    'отныне',
    'будущее',
    'момента',
    'всегда',
    'никогда',
    'больше не',
    'память',
    'правила',
    'говори',
    'сказал',
    'просил',
    'сколько раз',
    'опять',
  ],
  zh: [...'记記从從后後远遠说說诉訴又', '下次', '每次'],
  ja: ['これから', '次から', '次回', '覚えて', '常に', '毎回', 'メモリ', '言'],
};

/** With half of the terms in common to make a repeat, no fewer than this share of a topic's stems can be enough. */
const LEAST_SHARE = 1 / 3;
const FEWEST_STEMS = 2;
/** In a prompt as short as this, one word is much of what it says. */
const TERSE_CHARS = 60;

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

/** Holds the stems of each earlier lesson and each scar. */
export function topicsFile(project: Project): string {
  return join(captureFolder(project), 'topics.json');
}

/** False only when the words are no dictated rule, and repeat nothing that is known. */
export function mayDeserveNudge(project: Project, words: string): boolean {
  const text = foldText(words);
  const holds = (part: string): boolean => text.includes(part);
  if (Object.values(HINTS).some((hints) => hints.some(holds))) return true;
  const fewest = text.length <= TERSE_CHARS ? 1 : FEWEST_STEMS;
  const topics = readState<string[][]>(topicsFile(project)) ?? [];
  return topics.some((stems) => stems.filter(holds).length >= Math.max(fewest, stems.length * LEAST_SHARE));
}
