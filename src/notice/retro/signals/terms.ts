import type { Lexicon } from './lexicon.js';
import { toPassage } from './passage.js';
import { bothEnds } from './prose.js';

/** A text's topic shows in its start. */
const MOST_CHARS = 1200;
/** A run of ideographs, a run of katakana, or a word or name such as `pnpm-lock.yaml`. Hiragana is mostly grammar. */
const TOKEN =
  /[\u4e00-\u9fff]+|[\u30a1-\u30fa\u30fc]{2,}|[a-z\u00c0-\u1fff\uac00-\ud7af](?:[.-]?[\w\u00c0-\u1fff\uac00-\ud7af])*/g;
/** A path is one term, its last name. Its folders would make any two complaints about that place alike. */
const PATH = /(?<![\w.@/-])[~@.]{0,2}\/?(?:[\w.@-]+\/)+([\w-]+\.\w[\w.]*|(?<=\/[\w.@-]+\/)[\w-]+)(?::[\d-]+)?/g;
/** A longer one is a hash or a key. */
const LONGEST_WORD = 40;

/** The distinct content words of `text`, in order, without case and accents. Ideographs give overlapping pairs. */
export function termsOf(text: string, userPack?: Lexicon): string[] {
  const passage = toPassage(
    bothEnds(text)
      .slice(0, MOST_CHARS)
      .replace(/https?:\/\/\S+/g, ' ')
      .replace(PATH, '$1'),
    userPack,
  );
  const terms = (passage.folded.match(TOKEN) ?? []).flatMap((token) => {
    if (/^[\u4e00-\u9fff]/.test(token)) return pairsOf(token, passage.isStopWord);
    return token.length > 1 && token.length <= LONGEST_WORD ? [token] : [];
  });
  return [...new Set(terms)].filter((term) => !passage.isStopWord(term));
}

function pairsOf(run: string, isStopWord: (word: string) => boolean): string[] {
  const pairs = Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2));
  return pairs.filter((pair) => ![...pair].some(isStopWord));
}
