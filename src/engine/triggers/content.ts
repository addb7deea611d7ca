import type { Content, Scar, TriggerOf } from '../../scar/types.js';
import type { Match } from '../../syntax/document.js';
import { templateOf } from '../../syntax/languages/templates.js';
import { MASK } from '../../syntax/secrets.js';
import { countAllows, isAllowed } from '../allow.js';
import { isGenerated, isInScope, isScarData } from '../coverage.js';
import { describeContent } from '../describe.js';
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
  describe: (content) => `a new match of ${describeContent(content)} in a file`,
  contentOf: (content) => content,
  covers: (_trigger, scope) => coversContent(scope, 'after'),
  find(content, { scar, event, note }) {
    if (event.kind !== 'change' || event.after === undefined) return undefined;
    const withoutAllowed = ({ document, matches }: Side): Side => ({
      document,
      matches: matches.filter((match) => !isAllowed(document, match, scar.id)),
    });
    const all = sideOf(event, 'after', content, scar);
    if (all.matches.length === 0) return [];
    const after = withoutAllowed(all);
    if (after.matches.length === 0) {
      note?.('A `scars-allow` comment excuses each match.');
      return [];
    }
    if (event.before === undefined) return undefined;
    const added = unmatched(after, withoutAllowed(sideOf(event, 'before', content, scar)));
    if (added.length === 0) note?.(`The file had each match before (${firstLineOf(after)}), and only new ones fire.`);
    return added.map((match) => toHit(event, after, match));
  },
};

/** `removed`: fewer matches after the change than before. */
export const removedTrigger: TriggerKind<TriggerOf<'removed'>> = {
  events: ['change'],
  about: 'content',
  side: 'before',
  inCommits: 'files',
  needs: ['baseline'],
  describe: ({ content }) => `the removal of a match of ${describeContent(content)} from a file`,
  contentOf: ({ content }) => content,
  covers: (_trigger, scope) => coversContent(scope, 'before'),
  find({ content }, { scar, event, note }) {
    if (event.kind !== 'change' || event.before === undefined || event.after === undefined) return undefined;
    const before = sideOf(event, 'before', content, scar);
    if (before.matches.length === 0) return [];
    const after = sideOf(event, 'after', content, scar);
    const excused = Math.max(0, countAllows(event.after, scar.id) - countAllows(event.before, scar.id));
    const lost = before.matches.length - after.matches.length - excused;
    if (lost <= 0) note?.('As many matches remain as there were, or a `scars-allow` comment excuses the loss.');
    return lost > 0
      ? unmatched(before, after)
          .slice(0, lost)
          .map((match) => toHit(event, before, match))
      : [];
  },
};

/** Whether the scar reads this file's content, and the file is there on the given side of the change. */
export function coversContent(scope: Scope, side: 'before' | 'after'): boolean {
  const { scar, event, world, note } = scope;
  if (event.kind !== 'change' || !isInScope(scope, event.path, { withTemplates: true })) return false;
  if (isScarData(event.path)) note?.("The content of scars' own files is never judged.");
  else if (isGenerated(event, world)) note?.(`${event.path} is generated or ignored, so its content is not judged.`);
  else if (event[side] === null) note?.(side === 'after' ? 'The file is deleted.' : 'The file is new.');
  else if (event[side] && templateOf(event.path) && !documentOf(event, side).isIn(scar.languages))
    note?.(`The code in ${event.path} is not in its \`language\` (${scar.languages.join(', ')}).`);
  else return true;
  return false;
}

function sideOf(event: ChangeEvent, name: 'before' | 'after', content: Content, { languages }: Scar): Side {
  const document = documentOf(event, name);
  return { document, matches: event[name] ? findContent(document, content, languages) : [] };
}

function firstLineOf({ document, matches }: Side): string {
  return `the first at line ${document.fileLine(matches[0]?.line ?? 1)}`;
}

function toHit({ path }: ChangeEvent, { document }: Side, match: Match): Hit {
  const { masked } = match.values;
  const shown = (text: string): string => (masked ? text.replaceAll(masked, MASK) : text);
  return {
    code: shown(match.text),
    context: shown(document.lineText(match.line)),
    path,
    line: document.fileLine(match.line),
    endLine: document.fileLine(match.endLine),
    values: match.values,
  };
}
