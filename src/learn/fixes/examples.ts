// Cuts a Bad and a Good example out of a real fix.
import { dialectOf, grammarOf } from '../../syntax/languages/index.js';
import type { Dialect } from '../../syntax/languages/language.js';
import { maskSecrets } from '../../syntax/secrets.js';
import { countLines } from '../../syntax/text.js';
import { type Node, parseTree } from '../../syntax/tree/parser.js';
import type { Code, Mistake } from './mistake.js';
import type { FixedMistake } from './read.js';
import { holds, isKind, kindOf, matchesBelow, partsOf } from './syntax/nodes.js';
import { above, type Pair } from './syntax/tree-diff.js';

export interface Sample {
  bad: string;
  good: string;
}

/** An example of this length is taken in at a glance. */
const HANDY_LINES = 7;
/** A longer one is no example. */
const MOST_LINES = 30;
const MOST_CHARS = 2000;

/** Pieces of the fix that might serve, the best first: the largest that is still short. */
export function samplesOf({ site, guard }: Mistake, dialect: Dialect): Sample[] {
  const pairs: Pair[] = [];
  for (let pair: Pair | undefined = site; pair; pair = above(pair)) {
    pairs.push(pair);
    if (isKind(pair.before.parent(), dialect.statementLists)) break;
  }
  const lead = guard ? `${dedented(guard, guard.text())}\n` : '';
  const cut = (write: (node: Node, kept: Node) => string): Sample[] =>
    pairs.map(({ before, after }) => ({
      bad: maskSecrets(dedented(before, write(before, site.before))),
      good: maskSecrets(lead + dedented(after, write(after, site.after))),
    }));
  const size = ({ bad, good }: Sample): number => Math.max(countLines(bad), countLines(good));
  const short = cut((node, kept) => withoutBodies(node, kept, dialect));
  return [
    ...short.filter((sample) => size(sample) <= HANDY_LINES).reverse(),
    ...short.filter((sample) => size(sample) > HANDY_LINES),
    ...cut((node) => node.text()),
  ].filter((sample) => size(sample) <= MOST_LINES && sample.good.length <= MOST_CHARS);
}

/** The first sample that parses by itself, fires as Bad and is silent as Good. */
export function pickSample({ samples, path, language }: FixedMistake, code: Code): Sample | undefined {
  const grammar = grammarOf(path) ?? language;
  const find = matchesBelow(code, grammar);
  const behaves = (text: string, fires: boolean): boolean => {
    const root = parseTree(grammar, `${text}\n`);
    return !root.find({ rule: { kind: 'ERROR' } }) && find(root).length > 0 === fires;
  };
  const frames = ['…', ...(dialectOf(language)?.frames ?? [])];
  return samples
    .flatMap(({ bad, good }) => frames.map((frame) => ({ bad: framed(bad, frame), good: framed(good, frame) })))
    .find(({ bad, good }) => behaves(bad, true) && behaves(good, false));
}

function framed(text: string, frame: string): string {
  const indent = /\n([ \t]+)…/.exec(frame)?.[1] ?? '';
  return frame.replace('…', () => text.replaceAll('\n', `\n${indent}`));
}

/** The text of `node`, without the blocks that the mistake is not about. */
function withoutBodies(node: Node, kept: Node, dialect: Dialect): string {
  const text = node.text();
  if (!text.includes('\n')) return text;
  // A short block inside the site is what a guard encloses, and so a part of the example.
  const isEnclosed = holds(kept, node) && countLines(text) < HANDY_LINES;
  if (kindOf(node) === dialect.block && !holds(node, kept) && !isEnclosed) return dialect.emptyBlock;
  const origin = node.range().start.index;
  let [result, at] = ['', 0];
  for (const part of partsOf(node)) {
    const { start, end } = part.range();
    result += text.slice(at, start.index - origin) + withoutBodies(part, kept, dialect);
    at = end.index - origin;
  }
  return result + text.slice(at);
}

/** `text` without the indentation of the line on which `node` begins. */
function dedented(node: Node, text: string): string {
  const { line } = node.range().start;
  const opener = node.ancestors().findLast((each) => each.range().start.line === line) ?? node;
  const indent = new RegExp(`\\n[ \\t]{0,${opener.range().start.column}}`, 'g');
  return text.replace(indent, '\n').trimEnd();
}
