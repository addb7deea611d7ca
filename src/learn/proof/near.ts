// Lines that hold a draft's words and do not match it. They show an author what a too literal draft passes over.
import type { ReportedFinding } from '../../enforce/check/result.js';
import { coversPath } from '../../engine/coverage.js';
import { contentOf, triggerKind } from '../../engine/kinds.js';
import type { Scar, Trigger } from '../../scar/types.js';
import { countLines, escapeRegex } from '../../syntax/text.js';
import type { Instance } from '../draft.js';

/** A line with one of a trigger's several words is most often about something else. */
const ENOUGH_WORDS = 2;
const MOST_KEPT = 20_000;
const LONGEST_LINE = 400;
/** Such a line holds the name of whatever the file uses, which says nothing unless the draft is about imports. */
const IMPORT = /^\s*(?:(?:import|from|use|using|require)\s|"[\w./-]+"$)/;

export class NearPlaces {
  readonly #scar: Scar;
  /** For each trigger, what a match must hold: each regex is one word, or a choice of words. */
  readonly #needs: RegExp[][];
  readonly #places: (Instance & { words: number })[] = [];

  constructor(scar: Scar) {
    this.#scar = scar;
    this.#needs = scar.triggers
      .map((trigger) => literalsOf(trigger).flatMap(toWordRegexes))
      .filter((needs) => needs.length > 0);
  }

  look(path: string, text: string): void {
    if (this.#places.length >= MOST_KEPT || !coversPath(this.#scar, path)) return;
    const possible = this.#needs.filter((needs) => needs.every((word) => word.test(text)));
    for (const [index, code] of (possible.length > 0 ? text.split('\n') : []).entries()) {
      const counts = possible.map((needs) => countHeld(needs, code));
      const words = Math.max(...counts);
      if (words > 0 && code.length <= LONGEST_LINE) this.#places.push({ path, line: index + 1, code, words });
    }
  }

  /** The places outside `matches` that hold the most words. */
  beyond(matches: readonly ReportedFinding[]): Instance[] {
    const matched = new Set(
      matches.flatMap(({ path, line, code }) =>
        Array.from({ length: Math.max(1, countLines(code)) }, (_, offset) => `${path}:${(line ?? 0) + offset}`),
      ),
    );
    const others = this.#places.filter(({ path, line }) => !matched.has(`${path}:${line}`));
    const uses = others.filter(({ code }) => !IMPORT.test(code));
    const isAboutImports = this.#needs.flat().some((word) => word.test('import from use using require'));
    const pool = isAboutImports ? others : uses;
    const most = pool.reduce((best, { words }) => Math.max(best, words), 0);
    return pool.filter(({ words }) => words === most);
  }
}

function countHeld(needs: readonly RegExp[], line: string): number {
  const held = needs.filter((word) => word.test(line)).length;
  return held >= Math.min(ENOUGH_WORDS, needs.length) ? held : 0;
}

/** Of each list, a match holds one. */
function literalsOf(trigger: Trigger): string[][] {
  const content = triggerKind(trigger.kind).side === 'after' ? contentOf(trigger) : undefined;
  if (content?.kind !== 'text') return content?.query.literals ?? [];
  return [content.pattern.literals, ...content.pattern.alsoHolds.map((literal) => [literal])];
}

/** The punctuation, the spacing and the letter case are what a too literal draft gets wrong, so only words count. */
function toWordRegexes(choices: readonly string[]): RegExp[] {
  const words = choices.map((literal) => literal.match(/[\p{L}_][\p{L}\d_]+/gu) ?? []);
  const toRegex = (options: readonly string[]): RegExp =>
    new RegExp(`\\b(?:${options.map(escapeRegex).join('|')})`, 'i');
  if (words.length === 0 || words.some((list) => list.length === 0)) return [];
  if (words.length === 1) return words.flat().map((word) => toRegex([word]));
  return [
    toRegex(words.map((list) => list.reduce((longest, word) => (word.length > longest.length ? word : longest)))),
  ];
}
