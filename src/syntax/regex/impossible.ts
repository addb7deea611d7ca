import { type AST, RegExpParser } from '@eslint-community/regexpp';
import type { Pattern } from './pattern.js';

const LINE_BREAKS = [0x0a, 0x0d];

/** Why no text can match, for the usual cause: a `$` or `^` that is meant as text, as in `$HOME`. */
export function whyImpossible({ source, flags }: Pattern): string | undefined {
  const tree = new RegExpParser().parsePattern(source, 0, source.length, { unicode: flags.includes('u') });
  const mark = misplacedAnchor(tree.alternatives);
  return (
    mark &&
    `In a regex, \`${mark}\` is the ${mark === '$' ? 'end' : 'start'} of a line. For the sign itself, write \`\\${mark}\`.`
  );
}

/** Undefined unless every alternative has one. */
function misplacedAnchor(alternatives: readonly AST.Alternative[]): string | undefined {
  const marks = alternatives.map(({ elements }) =>
    elements.map((element, index) => anchorAt(element, elements[index - 1], elements[index + 1])).find(Boolean),
  );
  return marks.every(Boolean) ? marks[0] : undefined;
}

function anchorAt(element: AST.Element, before?: AST.Element, after?: AST.Element): string | undefined {
  if (element.type === 'Group' || element.type === 'CapturingGroup') return misplacedAnchor(element.alternatives);
  if (element.type !== 'Assertion' || (element.kind !== 'start' && element.kind !== 'end')) return undefined;
  const neighbour = element.kind === 'end' ? after : before;
  return neighbour?.type === 'Character' && !LINE_BREAKS.includes(neighbour.value) ? element.raw : undefined;
}
