import { findMatches, needsWatchdog, type Pattern, type TextMatch, testPattern, underOneWatchdog } from './pattern.js';

/** A regex to search for, if the text holds each of those that it `requires`. */
interface Search {
  requires?: readonly Pattern[];
  pattern?: Pattern;
}

/** The regexes that are run on one text. A requirement is tested once, and the slow searches share a watchdog. */
export class Searches {
  readonly #text: string;
  readonly #found = new Map<Pattern, TextMatch[]>();
  /** A regex with the usual flags goes by its source, since several triggers may require the same. */
  readonly #held = new Map<Pattern | string, boolean>();

  constructor(text: string) {
    this.#text = text;
  }

  meets({ requires = [] }: Search): boolean {
    return requires.every((pattern) => this.#holds(pattern));
  }

  matchesOf(pattern: Pattern): TextMatch[] {
    return this.#found.get(pattern) ?? findMatches(pattern, this.#text);
  }

  /** Runs the slow ones of `searches` ahead. Whatever this does not finish is run alone when it is asked for. */
  runAhead(searches: readonly Search[]): void {
    const isSlow = (pattern?: Pattern): boolean => pattern !== undefined && needsWatchdog(pattern, this.#text);
    const due = searches.filter(
      ({ requires = [], pattern }) =>
        requires.every((each) => isSlow(each) || this.#holds(each)) && (isSlow(pattern) || requires.some(isSlow)),
    );
    if (due.length < 2) return;
    underOneWatchdog(() => {
      for (const search of due)
        if (this.meets(search) && search.pattern) this.#found.set(search.pattern, this.matchesOf(search.pattern));
    });
  }

  #holds(pattern: Pattern): boolean {
    const key = pattern.flags === 'm' ? pattern.source : pattern;
    let holds = this.#held.get(key);
    if (holds === undefined) {
      holds = testPattern(pattern, this.#text);
      this.#held.set(key, holds);
    }
    return holds;
  }
}
