// Searches today's code for many patterns at once.
import { setImmediate } from 'node:timers/promises';
import { listProjectFiles, readProjectFile } from '../../project/tree.js';
import { Document } from '../../syntax/document.js';
import { isMarkedGenerated } from '../../syntax/generated.js';
import { languageOf } from '../../syntax/languages/index.js';
import { compileQuery } from '../../syntax/tree/compile.js';
import type { LearnContext } from '../source.js';
import { isOwnCode } from './fix.js';
import type { Code } from './mistake.js';

export interface CodeSearch {
  language: string;
  code: Code;
}

interface Spot {
  path: string;
  line: number;
}

/** Syntax trees are freed only between turns of the event loop. */
const FILES_BETWEEN_PAUSES = 20;

/** One pass over the working tree. A file is parsed at most once, and only when it holds a search's words. */
export async function survey(
  { project, catalog }: Pick<LearnContext, 'project' | 'catalog'>,
  searches: readonly CodeSearch[],
): Promise<(search: CodeSearch) => Spot[]> {
  const keyOf = ({ language, code }: CodeSearch): string => JSON.stringify([language, code]);
  const queries = new Map(
    searches.map((each) => [keyOf(each), { ...compileQuery(each.code), languages: [each.language] }]),
  );
  const found = new Map<string, Spot[]>([...queries.keys()].map((key) => [key, []]));
  const languages = new Set<string | undefined>(searches.map(({ language }) => language));
  const all = searches.length > 0 ? listProjectFiles(project) : [];
  const paths = all.filter((path) => languages.has(languageOf(path)) && isOwnCode(path, catalog.config));
  for (const [index, path] of paths.entries()) {
    const text = readProjectFile(project, path);
    if (!text || isMarkedGenerated(text)) continue;
    const document = new Document(path, text);
    document.expect([...queries.values()]);
    for (const [key, query] of queries) {
      try {
        for (const { line } of document.findCode(query)) found.get(key)?.push({ path, line });
      } catch {
        // The file is too large to parse, or the pattern is not valid code.
      }
    }
    if (index % FILES_BETWEEN_PAUSES === 0) await setImmediate();
  }
  return (search) => found.get(keyOf(search)) ?? [];
}
