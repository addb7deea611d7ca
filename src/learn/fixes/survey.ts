// Searches today's code for many patterns at once.

import { stampOf } from '../../project/files.js';
import { tryReadInside } from '../../project/links.js';
import { type BatchTask, inThreads } from '../../project/threads.js';
import { Document } from '../../syntax/document.js';
import { isMarkedGenerated } from '../../syntax/generated.js';
import { languageOf } from '../../syntax/languages/index.js';
import { join } from '../../syntax/paths.js';
import { compileQuery } from '../../syntax/tree/compile.js';
import { mayHold } from '../../syntax/tree/query.js';
import { digestOf } from '../cache/tables.js';
import type { LearnContext } from '../learner.js';
import { isOwnCode } from './fix.js';
import type { Code } from './mistake.js';
import { printOf } from './syntax/nodes.js';

interface CodeSearch {
  language: string;
  code: Code;
}

export interface Sighting {
  path: string;
  line: number;
  /** As `printOf` gives it. */
  print: string;
}

/** The matches in one file, by the id of the search. */
type Lines = Record<string, [line: number, print: string][]>;

const idOf = ({ language, code }: CodeSearch): string => digestOf(JSON.stringify([language, code])).slice(0, 12);

/** A file is read only when it or the searches have changed, and parsed only when it holds the words of a new one. */
export async function survey(
  { project, catalog, cache, files }: LearnContext,
  searches: readonly CodeSearch[],
): Promise<(search: CodeSearch) => Sighting[]> {
  const table = cache.table<{ asked: string; lines: Lines }>('searches');
  const byId = new Map(searches.map((search) => [idOf(search), search]));
  const queries = [...byId].map(([id, { language, code }]) => ({ id, language, query: compileQuery(code) }));
  const asked = digestOf([...byId.keys()].sort().join());
  const searched = (searches.length > 0 ? files() : []).flatMap((path) => {
    const language = languageOf(path);
    const own = queries.filter((each) => each.language === language);
    if (own.length === 0 || !isOwnCode(path, catalog.config)) return [];
    const file = join(project.root, path);
    const key = `${path} ${stampOf(file)}`;
    const known = table.get(key);
    const lines = known?.lines ?? {};
    const isNew = known?.asked !== asked;
    const text = (isNew && tryReadInside(project, file)) || '';
    const due =
      text && !isMarkedGenerated(text) ? own.filter(({ id, query }) => !lines[id] && mayHold(query, text)) : [];
    return { path, key, isNew, lines, due: due.map(({ id }) => id), text: due.length > 0 ? text : '' };
  });
  const unsearched = searched.filter(({ due }) => due.length > 0);
  const found = await inThreads(searchingFiles, project, byId, unsearched);
  for (const [index, { lines }] of unsearched.entries()) Object.assign(lines, found[index]);
  for (const { key, isNew, lines } of searched) if (isNew) table.set(key, { asked, lines });
  return (search) => {
    const id = idOf(search);
    return searched.flatMap(({ path, lines }) => lines[id]?.map(([line, print]) => ({ path, line, print })) ?? []);
  };
}

export const searchingFiles: BatchTask<
  Map<string, CodeSearch>,
  { path: string; text: string; due: string[] },
  Lines
> = {
  name: 'search files',
  worker: 'learn',
  prepare(_, searches) {
    const queries = [...searches].map(([id, { code }]) => ({ id, query: compileQuery(code) }));
    return (files) =>
      files.map(({ path, text, due }) => {
        const [document, asked] = [new Document(path, text), queries.filter(({ id }) => due.includes(id))];
        document.expect(asked.map(({ query }) => query));
        const lines: Lines = {};
        for (const { id, query } of asked) {
          try {
            lines[id] = document.findCode(query).map((match) => [match.line, printOf(match.text)]);
          } catch {
            // The file is too large to parse, or the pattern is not valid code.
          }
        }
        return lines;
      });
  },
};
