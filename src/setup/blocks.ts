// Our lines in a text file of the user's, between two marks, so that they can be found and taken out again.

import type { ChangeSet } from './change-set.js';

// A first mark whose partner was deleted must not take in the user's lines up to the next block.
const BLOCK = /^[ \t]*(?:#|<!--) scars: begin\b(?:(?!scars: begin)[\s\S])*?^[ \t]*(?:#|<!--) scars: end\b.*/m;

/** Every text that has a block of ours holds these words. */
export const BLOCK_MARK = 'scars: begin';

export function block(lines: readonly string[], { markdown = false, indent = '' } = {}): string {
  const mark = (words: string): string => (markdown ? `<!-- ${words} -->` : `# ${words}`);
  return [mark(`${BLOCK_MARK} (\`scars uninstall\` removes this)`), ...lines, mark('scars: end')]
    .map((line) => indent + line)
    .join('\n');
}

export function findBlock(text: string | null): string | undefined {
  return BLOCK.exec(text ?? '')?.[0];
}

/** Puts `ours` after the line that holds `offset`, or first of all when `offset` is negative. */
export function insertBlock(text: string, ours: string, offset: number): string {
  if (offset < 0) return `${ours}\n${text}`;
  const lineEnd = text.indexOf('\n', offset);
  return lineEnd === -1 ? `${text}\n${ours}` : `${text.slice(0, lineEnd)}\n${ours}${text.slice(lineEnd)}`;
}

/** Replaces our block, or adds it after the line that holds `offset`: by default the last. */
export function withBlock(text: string | null, ours: string, offset?: number): string {
  if (text === null) return `${ours}\n`;
  // With no line feed, so that it is told from a file that we made.
  if (text === '') return ours;
  return findBlock(text) ? text.replace(BLOCK, () => ours) : insertBlock(text, ours, offset ?? text.length - 1);
}

/** Null when the file was made for the block. */
export function withoutBlocks(text: string | null): string | null {
  const match = BLOCK.exec(text ?? '');
  if (text === null || !match) return text;
  const rest = text.slice(match.index + match[0].length);
  if (match.index > 0) return withoutBlocks(text.slice(0, match.index - 1) + rest);
  return rest === '\n' ? null : withoutBlocks(rest.slice(1));
}

export function removeBlocks(changeSet: ChangeSet, file: string, what: string): void {
  const text = changeSet.readIfItHolds(file, BLOCK_MARK);
  if (text !== undefined) changeSet.write(file, withoutBlocks(text), what);
}
