import type { Family } from './families.js';
import { foldText } from './fold.js';
import { type Lexicon, lexiconsFor } from './lexicon.js';

/** Any white space but a lone space or line feed. */
const ODD_SPACE = /\s{2,}|[^\S \n]/g;

/** Some prose, ready to be searched in the languages that it may be in. */
export interface SearchedProse {
  folded: string;
  has(family: Family, part?: string): boolean;
  isStopWord(word: string): boolean;
}

export function toPassage(prose: string, userPack?: Lexicon): SearchedProse {
  const folded = foldText(prose).replace(ODD_SPACE, (space) => (space.includes('\n') ? '\n' : ' '));
  const lexicons = userPack ? [...lexiconsFor(folded), userPack] : lexiconsFor(folded);
  return {
    folded,
    has: (family, part = folded) => lexicons.some((lexicon) => lexicon.has(family, part)),
    isStopWord: (word) => lexicons.some(({ stopWords }) => stopWords.has(word)),
  };
}
