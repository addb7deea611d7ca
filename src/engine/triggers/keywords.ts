import type { TriggerOf } from '../../scar/types.js';
import { isAllowed } from '../allow.js';
import { documentOf } from '../documents.js';
import { cancel } from '../novelty.js';
import type { TriggerKind } from '../scope.js';
import { coversContent } from './content.js';

/** Words that lie further apart are not about one thing. */
const NEARBY_LINES = 10;

/** `keywords`: enough of the words stand together in the added lines. It fires once a file. */
export const keywordsTrigger: TriggerKind<TriggerOf<'keywords'>> = {
  events: ['change'],
  about: 'content',
  side: undefined,
  inCommits: 'files',
  needs: ['baseline'],
  describe: ({ words, fewest }) => `added lines that hold ${fewest} of the words ${words.join(', ')}`,
  contentOf: () => undefined,
  covers: (_trigger, scope) => coversContent(scope, 'after'),
  find({ words, fewest }, { scar, event }) {
    if (event.kind !== 'change' || event.before === undefined || event.after === undefined) return undefined;
    const mentions = (side: 'before' | 'after') =>
      documentOf(event, side)
        .text.toLowerCase()
        .split('\n')
        .map((text, index) => ({ text, line: index + 1, found: words.filter((word) => text.includes(word)) }))
        .filter(({ found }) => found.length > 0);
    const document = documentOf(event, 'after');
    const [added] = cancel(mentions('after'), mentions('before'), ({ text }) => text.trim());
    for (const [index, { line, text }] of added.entries()) {
      const nearby = added.slice(index, index + NEARBY_LINES).filter((other) => other.line < line + NEARBY_LINES);
      const shared = [...new Set(nearby.flatMap(({ found }) => found))];
      if (shared.length < fewest || isAllowed(document, { text, line, endLine: line, values: {} }, scar.id)) continue;
      const detail = `(A guess by keywords: ${shared.join(', ')}.)`;
      return [{ code: document.lineText(line).trim(), path: event.path, line: document.fileLine(line), detail }];
    }
    return [];
  },
};
