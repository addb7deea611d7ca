import type { TriggerOf } from '../../scar/types.js';
import { Document } from '../../syntax/document.js';
import { isAllowed } from '../allow.js';
import { isGenerated, isInScope, isScarData } from '../coverage.js';
import type { AgentEvent } from '../events.js';
import type { Hit, TriggerKind } from '../scope.js';
import type { ScriptFinding } from '../world.js';

export const scriptTrigger: TriggerKind<TriggerOf<'script'>> = {
  events: ['change', 'read', 'command', 'message', 'tool', 'prompt', 'reply'],
  about: 'content',
  side: undefined,
  inCommits: 'files',
  needs: ['reply', 'baseline'],
  describe: () => 'whatever its script reports',
  contentOf: () => undefined,
  covers(_trigger, scope) {
    const { scar, event, world } = scope;
    if (event.kind === 'change' && (event.after === undefined || isGenerated(event, world))) return false;
    if ('path' in event) return isInScope(scope, event.path) && !isScarData(event.path);
    return !scar.paths && scar.languages.length === 0;
  },
  find: ({ file }, { scar, event, world }) =>
    world.runScript?.(file, event)?.flatMap((finding) => toHits(finding, event, scar.id)),
};

function toHits({ message, line }: ScriptFinding, event: AgentEvent, id: string): Hit[] {
  if (event.kind === 'command') return [{ code: event.command, message }];
  if (!('path' in event)) return [{ code: event.kind === 'tool' ? event.name : event.kind, message }];
  if (event.kind === 'read' || !event.after || line === undefined)
    return [{ code: event.path, path: event.path, message }];
  const document = new Document('', event.after);
  const text = document.lineText(line);
  return isAllowed(document, { text, line, endLine: line, values: {} }, id)
    ? []
    : [{ code: text.trim(), context: text, path: event.path, line, message }];
}
