/** Bounds on the work for one item, which keep the whole linear in the number of items. */
const MOST_TERMS = 24;
const LEADERS_PER_TERM = 16;

/** People word a complaint anew each time, so half of the terms in common make a repeat. */
export const SAME_COMPLAINT = 0.5;

/** One shared word is chance. */
const FEWEST_SHARED = 2;
/** A shorter word has no ending to drop. A Russian word is cut to so many letters, or to one more if it is long. */
const SHORTEST_STEM = 4;

/** Stems that were already worked out, up to a bound on memory. */
const remembered = new Map<string, string>();
const MOST_REMEMBERED = 50_000;

/** Words that say only that something is amiss or that a rule follows, and not what about. */
const FILLER = new Set(
  [
    'work',
    'working',
    'fail',
    'broken',
    'error',
    'issue',
    'problem',
    'fix',
    'bug',
    'remember',
    'forget',
    'forgot',
    'instead',
    'stop',
    'future',
    'forward',
    'anymore',
    'ever',
    'time',
    'keep',
    'asked',
    'mean',
    'meant',
    'seem',
  ].map(stemOf),
);

/** The distinct stems of content words that are joined by spaces. */
export function stemsOf(terms: string): string[] {
  return terms === '' ? [] : [...new Set(terms.split(' ', MOST_TERMS).map(stemOf))];
}

/** As `stemsOf`, for what a complaint or a rule is about. */
export function topicOf(terms: string): string[] {
  return stemsOf(terms).filter((stem) => !FILLER.has(stem));
}

export function isFiller(term: string): boolean {
  return FILLER.has(stemOf(term));
}

function stemOf(word: string): string {
  let stem = remembered.get(word);
  if (stem === undefined) {
    stem = withoutEnding(word);
    if (remembered.size < MOST_REMEMBERED) remembered.set(word, stem);
  }
  return stem;
}

/** Rough, and enough to make "commits" meet "committing" and "запусти" meet "запускай". */
function withoutEnding(word: string): string {
  if (word.length < SHORTEST_STEM) return word;
  const isRussian = word >= 'а' && word < 'ѐ';
  if (isRussian) return word.slice(0, word.length > SHORTEST_STEM + 1 ? SHORTEST_STEM + 1 : SHORTEST_STEM);
  return word.replace(/(?<=\w{3})(?:ing|ed|es|e|s)?(?:\.md)?$/, '').replace(/(?<=\w{3})([tnpg])\1$/, '$1');
}

interface Cluster<Item> {
  /** How many terms its leader has. */
  size: number;
  items: Item[];
}

/**
 * Groups items that say much the same. An item is compared only with each group's first item, its leader, so that a
 * chain of slightly different items never grows into one group. `likeness` is the least share of terms in common, from
 * 0 to 1.
 */
export function cluster<Item>(items: readonly Item[], termsOf: (item: Item) => string[], likeness: number): Item[][] {
  const clusters: Cluster<Item>[] = [];
  const exact = new Map<string, Cluster<Item>>();
  const leaders = new Map<string, Cluster<Item>[]>();
  for (const item of items) {
    const terms = termsOf(item);
    const name = terms.toSorted().join(' ');
    const known = terms.length > 0 ? (exact.get(name) ?? nearest(terms, leaders, likeness)) : undefined;
    const home = known ?? { size: terms.length, items: [] };
    home.items.push(item);
    exact.set(name, home);
    if (known) continue;
    clusters.push(home);
    for (const term of terms) {
      const list = leaders.get(term) ?? [];
      list.push(home);
      if (list.length > LEADERS_PER_TERM) list.shift();
      leaders.set(term, list);
    }
  }
  return clusters.map((found) => found.items);
}

/** Whether two lists of stems would fall into one group. */
export function areAlike(terms: readonly string[], others: readonly string[], likeness: number): boolean {
  const count = terms.filter((term) => others.includes(term)).length;
  const isSame = count > 0 && count === terms.length && count === others.length;
  return isSame || (count >= FEWEST_SHARED && (2 * count) / (terms.length + others.length) >= likeness);
}

function nearest<Item>(
  terms: string[],
  leaders: Map<string, Cluster<Item>[]>,
  likeness: number,
): Cluster<Item> | undefined {
  const shared = new Map<Cluster<Item>, number>();
  for (const term of terms)
    for (const leader of leaders.get(term) ?? []) shared.set(leader, (shared.get(leader) ?? 0) + 1);
  let best: Cluster<Item> | undefined;
  let bestScore = likeness - Number.EPSILON;
  for (const [leader, count] of shared) {
    const score = (2 * count) / (terms.length + leader.size);
    if (count >= FEWEST_SHARED && score > bestScore) [best, bestScore] = [leader, score];
  }
  return best;
}
