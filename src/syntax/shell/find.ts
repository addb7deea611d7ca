import { pathOf } from './locate.js';
import { type Invocation, knownWord, unknownWord, type Word } from './script.js';

const PLAIN = /^-(?:print0?|delete|depth)$/;

/**
 * The files that a plain `find` names, as a word for each folder that it starts from. Undefined when it has a test
 * other than `-name`, `-type f` and `-maxdepth`.
 */
export function foundFiles({ program, words, cwd }: Invocation): Word[] | undefined {
  if (program !== 'find') return undefined;
  const count = words.findIndex(({ value }) => /^[-!(]/.test(value));
  const folders = count === 0 ? [knownWord('.')] : words.slice(0, count === -1 ? undefined : count);
  let name = '*';
  let depth: number | undefined;
  for (let at = count === -1 ? words.length : count; at < words.length; at++) {
    const [test, value] = [words[at]?.value ?? '', words[at + 1]];
    if (test === '-exec') break;
    if (PLAIN.test(test)) continue;
    if (!value?.known) return undefined;
    if (test === '-name' && name === '*') name = value.value;
    else if (test === '-maxdepth') depth = Number(value.value);
    else if (test !== '-type' || value.value !== 'f') return undefined;
    at++;
  }
  return folders.map((word) => {
    const folder = word.glob ? undefined : pathOf(word, cwd);
    return { ...unknownWord('$_'), search: folder === undefined ? undefined : { folder, name, depth } };
  });
}
