// The word lists that ship in `idioms/words/`.
import { parse } from 'yaml';
import { packageFile } from '../../package.js';
import { readText } from '../../project/files.js';

function listsIn(file: string): (list: string) => string[] {
  const path = packageFile('idioms', 'words', file);
  const lists: Record<string, string> = parse(readText(path) ?? '') ?? {};
  return (list) => {
    const entries = lists[list]?.trimEnd().split('\n');
    if (!entries) throw new Error(`${path} has no list "${list}". Install scars again.`);
    return entries;
  };
}

export const names = listsIn('names.yml');
export const phraseList = listsIn('phrases.yml');
