import type { FileChange } from '../setup/change-set.js';
import type { SetupResult } from '../setup/init.js';
import { stripEscapes } from '../syntax/text.js';
import { table, wrap } from './layout.js';
import type { Style } from './style.js';

const DONE: Record<FileChange['action'], string> = {
  create: 'created',
  update: 'updated',
  remove: 'removed',
  move: 'moved',
};

export function changeLines({ changes, applied }: SetupResult, style: Style): string[] {
  const rows = changes.map(({ file, action, what }) => {
    const paint = action === 'remove' ? style.yellow : style.green;
    return [`  ${paint(applied ? DONE[action] : action)}`, stripEscapes(file), style.dim(what)];
  });
  return table(rows);
}

function noteLines({ notes }: SetupResult): string[] {
  return notes.flatMap((note) =>
    wrap(note, '    ').map((line, index) => (index === 0 ? `  - ${line.trimStart()}` : line)),
  );
}

/** `unchanged` and `done` are the headings for a run with nothing to do, and for one that did it. */
export function setupLines(
  result: SetupResult,
  style: Style,
  { unchanged, done }: { unchanged: string; done: string },
): string[] {
  const heading = result.changes.length === 0 ? unchanged : result.applied ? done : 'These changes would be made:';
  const notes = result.notes.length > 0 ? ['', style.bold('Next'), ...noteLines(result)] : [];
  return [style.bold(heading), ...changeLines(result, style), ...notes];
}
