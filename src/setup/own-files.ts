// Whole files that scars writes among the user's. Each ends in a stamp of its text, which shows whether it was edited.
import { fingerprint } from '../syntax/text.js';
import type { Draft } from './draft.js';

const STAMP = /^(?:\/\/|<!--) Written by `scars init` \((\w+)\)\..*\n?$/m;

export function stamped(file: string, text: string): string {
  const words = `Written by \`scars init\` (${fingerprint(text)}). Once edited, it is neither updated nor removed.`;
  return `${text}${file.endsWith('.md') ? `<!-- ${words} -->` : `// ${words}`}\n`;
}

function isUnedited(text: string): boolean {
  const match = STAMP.exec(text);
  if (!match || text.slice(match.index + match[0].length).trim() !== '') return false;
  return match[1] === fingerprint(text.slice(0, match.index));
}

function replaceUnedited(draft: Draft, file: string, text: string | null, what: string): void {
  const current = draft.read(file);
  if (current === null || isUnedited(current)) draft.write(file, text, what);
  else draft.notes.push(`${draft.name(file)} has been edited, so it was left as it is.`);
}

export function writeOwnFile(draft: Draft, file: string, text: string, what: string): void {
  replaceUnedited(draft, file, stamped(file, text), what);
}

export function removeOwnFile(draft: Draft, file: string, what: string): void {
  if (draft.readIfItHolds(file, 'Written by `scars init`')) replaceUnedited(draft, file, null, what);
}
