import type { FileAction, TriggerOf } from '../../scar/types.js';
import { countLines } from '../../syntax/text.js';
import { isInScope } from '../coverage.js';
import type { AgentEvent, ChangeEvent } from '../events.js';
import { cancel } from '../novelty.js';
import type { Scope, TriggerKind } from '../scope.js';

interface Touch {
  path: string;
  /** More than one when it is not known whether the file was there. */
  actions: FileAction[];
}

export const fileTrigger: TriggerKind<TriggerOf<'file'>> = {
  events: ['change', 'read'],
  about: 'file',
  side: undefined,
  inCommits: 'files',
  needs: [],
  describe: ({ actions }) => `an attempt to ${actions.join(' or ')} a file`,
  contentOf: () => undefined,
  covers: ({ actions }, scope) =>
    touchesIn(scope).length > 0 &&
    (scope.event.kind === 'change' ? actions.some((action) => action !== 'read') : actions.includes('read')),
  find({ actions, minLines }, scope) {
    const touch = touchesIn(scope).find((each) => each.actions.some((action) => actions.includes(action)));
    if (!touch) {
      scope.note?.(`It fires on ${actions.join(' or ')}, and this is ${touchesIn(scope)[0]?.actions.join(' or ')}.`);
      return [];
    }
    if (!touch.actions.every((action) => actions.includes(action))) return undefined;
    const hit = {
      code: `${touch.actions.length === 1 ? touch.actions[0] : 'write'} ${touch.path}`,
      path: touch.path,
      values: { path: touch.path },
    };
    if (minLines === undefined) return [hit];
    const lines = scope.event.kind === 'change' ? linesWritten(scope.event) : 0;
    if (lines === undefined) return undefined;
    if (lines <= minLines) scope.note?.(`It writes ${lines} lines, and \`min_lines\` needs more than ${minLines}.`);
    return lines > minLines ? [{ ...hit, values: { ...hit.values, lines: String(lines) } }] : [];
  },
};

function touchesIn(scope: Scope): Touch[] {
  const { event, note } = scope;
  if (event.kind === 'change' && event.indirect) note?.('Another program wrote the file, which `file` allows.');
  return touchesOf(event).filter(({ path }) => isInScope(scope, path));
}

function touchesOf(event: AgentEvent): Touch[] {
  if (event.kind === 'read') return [{ path: event.path, actions: ['read'] }];
  if (event.kind !== 'change' || event.indirect || event.standing) return [];
  const { path, before, after, from } = event;
  if (from !== undefined) {
    return [
      { path: from, actions: ['delete'] },
      { path, actions: ['create'] },
      ...(before === after ? [] : [{ path: from, actions: ['edit' as const] }]),
    ];
  }
  if (after === null) return before === null ? [] : [{ path, actions: ['delete'] }];
  if (before === undefined) return [{ path, actions: ['create', 'edit'] }];
  return [{ path, actions: [before === null ? 'create' : 'edit'] }];
}

function linesWritten({ before, after, whole }: ChangeEvent): number | undefined {
  if (typeof after !== 'string') return after === null ? 0 : undefined;
  if (whole || before === null) return countLines(after);
  return before === undefined ? undefined : cancel(after.split('\n'), before.split('\n'), (line) => line)[0].length;
}
