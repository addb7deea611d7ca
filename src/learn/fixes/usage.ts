// How the project uses a construct today.
import { setImmediate } from 'node:timers/promises';
import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import { listProjectFiles, readProjectFile } from '../../project/tree.js';
import { Document } from '../../syntax/document.js';
import { isMarkedGenerated } from '../../syntax/generated.js';
import { countLines } from '../../syntax/text.js';
import type { CodeQuery } from '../../syntax/tree/query.js';
import type { Instance } from '../draft.js';
import { isOwnCode } from './fix.js';
import { matchesIn } from './queries.js';
import { dialectOf } from './syntax/dialects.js';

export interface UsageSearch {
  language: string;
  query: CodeQuery;
  /** Only whether there are many matters, so the search may stop at this number. */
  enough?: number;
}

export interface Usage {
  /** For each search, in order. */
  matches: Instance[][];
  /** The files that were looked at. */
  files: { path: string; language: string; lines: number }[];
}

const FILES_BETWEEN_PAUSES = 20;
const LONGEST_CODE = 200;

/** One pass over the working tree. A file is parsed at most once, and only when it holds a search's words. */
export async function surveyUsage(project: Project, config: Config, searches: readonly UsageSearch[]): Promise<Usage> {
  const usage: Usage = { matches: searches.map(() => []), files: [] };
  const languages = new Set(searches.map(({ language }) => language));
  for (const path of languages.size > 0 ? listProjectFiles(project) : []) {
    const language = dialectOf(path)?.language ?? '';
    const text = languages.has(language) && isOwnCode(path, config) ? readProjectFile(project, path) : undefined;
    if (!text || isMarkedGenerated(text)) continue;
    usage.files.push({ path, language, lines: countLines(text) });
    const document = new Document(path, text);
    for (const [index, search] of searches.entries()) {
      const found = usage.matches[index] ?? [];
      if (search.language !== language || found.length >= (search.enough ?? Infinity)) continue;
      for (const { line } of matchesIn(document, search.query))
        found.push({ path, line, code: document.lineText(line).trim().slice(0, LONGEST_CODE) });
    }
    // Syntax trees are freed only between turns of the event loop.
    if (usage.files.length % FILES_BETWEEN_PAUSES === 0) await setImmediate();
  }
  return usage;
}
