import { anyOf } from '../../../syntax/regex/word-list.js';
import type { Family } from './families.js';
import { foldPattern, foldText } from './fold.js';
import de from './packs/de.json' with { type: 'json' };
import en from './packs/en.json' with { type: 'json' };
import es from './packs/es.json' with { type: 'json' };
import fr from './packs/fr.json' with { type: 'json' };
import ja from './packs/ja.json' with { type: 'json' };
import pt from './packs/pt.json' with { type: 'json' };
import ru from './packs/ru.json' with { type: 'json' };
import zh from './packs/zh.json' with { type: 'json' };

/** A regex. A long one is written as its parts in order, where a list stands for any one of its entries. */
type PackedCue = string | (string | string[])[];

export type CuePack = Partial<Record<Family, PackedCue[]>> & { stop_words?: string[] };

/** One language's cues. Text is given as `foldText` returns it. */
export interface Lexicon {
  stopWords: ReadonlySet<string>;
  has(family: Family, folded: string): boolean;
}

export function stopWordsOf(pack: CuePack): Set<string> {
  return new Set(foldText(pack.stop_words?.join(' ') ?? '').match(/\S+/g));
}

function sourceOf(cue: PackedCue): string {
  return typeof cue === 'string' ? cue : cue.map((part) => (typeof part === 'string' ? part : anyOf(part))).join('');
}

/** V8 compiles a regex that first meets a text this long straight to machine code. Its bytecode takes seven times as long to make. */
const LONG_TEXT = '#'.repeat(1000);

/** The built-in cues are known not to run away, so each family is one plain regex, compiled when first needed. */
function builtIn(pack: CuePack): Lexicon {
  const compiled = new Map<Family, RegExp>();
  return {
    stopWords: stopWordsOf(pack),
    has(family, folded) {
      let regex = compiled.get(family);
      if (!regex) {
        regex = new RegExp(pack[family]?.map((cue) => foldPattern(sourceOf(cue))).join('|') || '(?!)');
        regex.test(LONG_TEXT);
        compiled.set(family, regex);
      }
      return regex.test(folded);
    },
  };
}

const ENGLISH = builtIn(en);
const RUSSIAN = builtIn(ru);
const JAPANESE = builtIn(ja);
const CHINESE = builtIn(zh);
const LATIN = [ENGLISH, ...[es, pt, fr, de].map(builtIn)];

/** Enough of a text's start to tell its language. */
const VOTING_CHARS = 400;
/** For each stop word, the places in `LATIN` of the languages that have it. */
const VOTERS = new Map<string, number[]>();
/** A word that stands alone. The `e` of `e2e` and the `de` of `src/de/` would pass for Portuguese or Spanish. */
const PLAIN_WORD = /(?<![\w./@-])[a-z]+(?![\w/-]|\.\w)/g;
const NOBODY: readonly number[] = [];
for (const [index, { stopWords }] of LATIN.entries())
  for (const word of stopWords) VOTERS.set(word, [...(VOTERS.get(word) ?? []), index]);

/**
 * The languages that `folded` may be in. Those that share an alphabet are told apart by their stop words, since one
 * language's complaint is another's preposition: Portuguese "no" is "in the".
 */
export function lexiconsFor(folded: string): Lexicon[] {
  if (/[\u3040-\u30ff]/.test(folded)) return [JAPANESE, ENGLISH];
  if (/[\u4e00-\u9fff]/.test(folded)) return [CHINESE, ENGLISH];
  if (/[а-я]/.test(folded)) return [RUSSIAN, ENGLISH];
  const votes = LATIN.map(() => 0);
  for (const word of folded.slice(0, VOTING_CHARS).match(PLAIN_WORD) ?? [])
    for (const index of VOTERS.get(word) ?? NOBODY) votes[index] = (votes[index] ?? 0) + 1;
  const most = Math.max(...votes);
  return LATIN.filter((_, index) => votes[index] === most);
}

export function allStopWords(): string[] {
  return [...LATIN, RUSSIAN].flatMap(({ stopWords }) => [...stopWords]);
}
