// Cuts a Bad and a Good example out of a real fix.
import { maskSecrets } from '../../syntax/secrets.js';
import { countLines } from '../../syntax/text.js';
import { type Node, parseTree } from '../../syntax/tree/parser.js';
import type { CodeQuery } from '../../syntax/tree/query.js';
import type { Mistake } from './mistake.js';
import { firesOn } from './queries.js';
import type { FileDialect } from './syntax/dialects.js';
import { holds, isStatementList, kindOf, partsOf } from './syntax/nodes.js';
import { above, type Pair } from './syntax/tree-diff.js';

export interface Sample {
  bad: string;
  good: string;
}

const HANDY_LINES = 7;
const MOST_LINES = 30;
const MOST_CHARS = 2000;

/** Pieces of the fix that might serve, the best first: the largest that is still short. */
export function samplesOf({ site, guard }: Mistake, dialect: FileDialect): Sample[] {
  const pairs: Pair[] = [];
  for (let pair: Pair | undefined = site; pair; pair = above(pair)) {
    pairs.push(pair);
    if (isStatementList(pair.before.parent())) break;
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
export function pickSample(
  samples: readonly Sample[],
  query: CodeQuery,
  { path, grammar, dialect }: { path: string; grammar: string; dialect: FileDialect },
): Sample | undefined {
  const parses = (text: string): boolean => !parseTree(grammar, `${text}\n`).find({ rule: { kind: 'ERROR' } });
  for (const sample of samples) {
    for (const frame of ['…', ...dialect.frames]) {
      const [bad, good] = [framed(sample.bad, frame), framed(sample.good, frame)];
      if (parses(bad) && parses(good) && firesOn(path, bad, query) && !firesOn(path, good, query)) return { bad, good };
    }
  }
  return undefined;
}

function framed(text: string, frame: string): string {
  const indent = /\n([ \t]+)…/.exec(frame)?.[1] ?? '';
  return frame.replace('…', () => text.replaceAll('\n', `\n${indent}`));
}

/** The text of `node`, without the bodies and the `else` branches that the mistake is not about. */
function withoutBodies(node: Node, kept: Node, dialect: FileDialect): string {
  const text = node.text();
  if (!text.includes('\n')) return text;
  if (kindOf(node) === dialect.block && !holds(node, kept) && !isShortPart(node, kept)) return dialect.emptyBlock;
  const origin = node.range().start.index;
  const branch = node.field('alternative');
  const isSpare =
    branch && /^if_/.test(kindOf(node)) && !holds(kept, node) && branch.range().start.index > kept.range().start.index;
  let [result, at] = ['', 0];
  for (const part of partsOf(node)) {
    if (isSpare && part.id() === branch.id()) return result;
    const { start, end } = part.range();
    result += text.slice(at, start.index - origin) + withoutBodies(part, kept, dialect);
    at = end.index - origin;
  }
  return result + text.slice(at);
}

/** What a guard encloses is the mistake itself. */
function isShortPart(block: Node, kept: Node): boolean {
  return holds(kept, block) && countLines(block.text()) <= HANDY_LINES - 2;
}

/** `text` without the indentation of the line on which `node` begins. */
function dedented(node: Node, text: string): string {
  const { line } = node.range().start;
  const opener = node.ancestors().findLast((each) => each.range().start.line === line) ?? node;
  const indent = new RegExp(`\\n[ \\t]{0,${opener.range().start.column}}`, 'g');
  return text.replace(indent, '\n').trimEnd();
}
