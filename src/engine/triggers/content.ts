import type { Content, TriggerOf } from '../../scar/types.js';
import type { Match } from '../../syntax/document.js';
import { countAllows, isAllowed } from '../allow.js';
import { coversPath, isGenerated, isScarData } from '../coverage.js';
import { documentOf, findContent } from '../documents.js';
import type { ChangeEvent } from '../events.js';
import { type Side, unmatched } from '../novelty.js';
import type { Hit, Scope, TriggerKind } from '../scope.js';

/** `text` and `code`: a match that the change brings in. */
export const contentTrigger: TriggerKind<Content> = {
  events: ['change'],
  about: 'content',
  side: 'after',
  inCommits: 'files',
  needs: ['baseline'],
  contentOf: (content) => content,
  covers: (_trigger, scope) => coversContent(scope) && scope.event.after !== null,
  find(content, { scar, event }) {
    if (event.kind !== 'change' || event.after === undefined) return undefined;
    const side = (name: 'before' | 'after'): Side => {
      const { document, matches } = sideOf(event, name, content);
      return { document, matches: matches.filter((match) => !isAllowed(document, match, scar.id)) };
    };
    const after = side('after');
    if (after.matches.length === 0) return [];
    if (event.before === undefined) return undefined;
    return unmatched(after, side('before')).map((match) => toHit(event, after, match));
  },
};

/** `removed`: fewer matches after the change than before. */
export const removedTrigger: TriggerKind<TriggerOf<'removed'>> = {
  events: ['change'],
  about: 'content',
  side: 'before',
  inCommits: 'files',
  needs: ['baseline'],
  contentOf: ({ content }) => content,
  covers: (_trigger, scope) => coversContent(scope) && scope.event.before !== null,
  find({ content }, { scar, event }) {
    if (event.kind !== 'change' || event.before === undefined || event.after === undefined) return undefined;
    const before = sideOf(event, 'before', content);
    if (before.matches.length === 0) return [];
    const after = sideOf(event, 'after', content);
    const excused = Math.max(0, countAllows(event.after, scar.id) - countAllows(event.before, scar.id));
    const lost = before.matches.length - after.matches.length - excused;
    return lost > 0
      ? unmatched(before, after)
          .slice(0, lost)
          .map((match) => toHit(event, before, match))
      : [];
  },
};

export function coversContent(scope: Scope): scope is Scope & { event: ChangeEvent } {
  const { scar, event, world } = scope;
  return (
    event.kind === 'change' && coversPath(scar, event.path) && !isScarData(event.path) && !isGenerated(event, world)
  );
}

function sideOf(event: ChangeEvent, name: 'before' | 'after', content: Content): Side {
  const document = documentOf(event, name);
  return { document, matches: event[name] ? findContent(document, content) : [] };
}

function toHit({ path }: ChangeEvent, { document }: Side, match: Match): Hit {
  return {
    code: match.text,
    context: document.lineText(match.line),
    path,
    line: document.fileLine(match.line),
    endLine: document.fileLine(match.endLine),
    values: match.values,
  };
}
