import { remembered } from '../../project/worlds/search.js';
import { Document, type Match } from '../../syntax/document.js';
import { compileQuery } from '../../syntax/tree/compile.js';
import type { CodeQuery } from '../../syntax/tree/query.js';
import type { Code } from './mistake.js';

/** Compiles each rule once. It grows with every rule, so one is made for each run. */
export type Queries = (code: Code) => CodeQuery;

export function createQueries(): Queries {
  return remembered((code: Code) => compileQuery(code));
}

/** Real code can hold what a pattern cannot say, such as a name that begins with `$`. Such a rule matches nothing. */
export function matchesIn(document: Document, query: CodeQuery): Match[] {
  try {
    return document.findCode(query);
  } catch {
    return [];
  }
}

export function firesOn(path: string, text: string, query: CodeQuery): boolean {
  return matchesIn(new Document(path, `${text}\n`), query).length > 0;
}
