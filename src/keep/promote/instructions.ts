// Whether the written instruction that a scar was compiled from still stands.
import { readInstructionFiles } from '../../learn/instructions/files/discover.js';
import { statementsIn } from '../../learn/instructions/files/statements.js';
import type { Project } from '../../project/project.js';
import { remembered } from '../../project/worlds/search.js';
import type { Scar } from '../../scar/types.js';
import { maskSecrets } from '../../syntax/secrets.js';
import { stripEscapes } from '../../syntax/text.js';
import type { ProjectToday } from './standing.js';

/** Gives the reason when every piece of a scar's evidence is an instruction that is gone. */
export function instructionWatch(project: Project, { world, files }: ProjectToday): (scar: Scar) => string | undefined {
  // A quote is a statement as `learn` read it, and a table's row or a fence's line is not in the file word for word.
  const stated = remembered((): string | undefined => {
    const found = readInstructionFiles(project, files);
    if (found.problems.length > 0) return undefined;
    const texts = found.files.flatMap(({ markdown }) => [markdown, ...statementsIn(markdown).map(({ text }) => text)]);
    return texts.map((text) => wordsOf(maskSecrets(stripEscapes(text)))).join(' ');
  });
  const mayStand = (file: string, quote: string): boolean => {
    const [statements, text] = [stated(), world.read?.(file)];
    if (statements === undefined || text === undefined) return true;
    // A quote may join a list's lead-in to its item, or be cut short.
    const parts = quote.split(/…|: |\[masked\]/).map(wordsOf);
    return [statements, wordsOf(text ?? '')].some((written) => parts.every((part) => written.includes(part)));
  };
  return ({ evidence }) => {
    const sources = evidence.map(({ source, ref = '', quote = '' }) => ({
      file: source === 'instructions' ? ref.replace(/[:#]L?\d+.*$/, '') : '',
      quote,
    }));
    // An instruction outside the project cannot be looked for.
    const isOpen = sources.some(({ file, quote }) => !/^(?![~/]|\.\.\/)[^:]+$/.test(file) || mayStand(file, quote));
    return sources.length === 0 || isOpen
      ? undefined
      : `The instruction that it enforces is no longer in ${sources[0]?.file}.`;
  };
}

function wordsOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}
