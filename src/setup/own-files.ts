// Whole files that scars writes among the user's. Each ends in a stamp of its text, which shows whether it was edited.
import { fingerprint } from '../syntax/text.js';
import type { ChangeSet } from './change-set.js';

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

function replaceUnedited(changeSet: ChangeSet, file: string, text: string | null, what: string): void {
  const current = changeSet.read(file);
  if (current === null || isUnedited(current)) changeSet.write(file, text, what);
  else changeSet.notes.push(`${changeSet.name(file)} has been edited, so it was left as it is.`);
}

export function writeOwnFile(changeSet: ChangeSet, file: string, text: string, what: string): void {
  replaceUnedited(changeSet, file, stamped(file, text), what);
}

export function removeOwnFile(changeSet: ChangeSet, file: string, what: string): void {
  if (changeSet.readIfItHolds(file, 'Written by `scars init`')) replaceUnedited(changeSet, file, null, what);
}
