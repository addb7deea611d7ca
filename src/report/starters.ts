import type { AddResult } from '../keep/add.js';
import type { StarterReplay } from '../keep/starter-replay.js';
import type { Starter } from '../project/starters.js';
import { plural } from '../syntax/text.js';
import { paintLevel } from './common.js';
import { table } from './layout.js';
import type { Style } from './style.js';

export function formatStarters(
  { starters, replay }: { starters: Starter[]; replay?: StarterReplay },
  style: Style,
): string[] {
  const rows = starters.map(({ id, level, title, added }) => [
    style.cyan(id),
    paintLevel(level, style),
    ...(hasHistory(replay) ? [firesOf(id, replay) ?? style.dim('-')] : []),
    title + (added ? style.green(' (added)') : ''),
  ]);
  const legend = hasHistory(replay) ? [`The numbers say how often each would have fired in ${extentOf(replay)}.`] : [];
  return [...table(rows), '', ...legend, 'Add one with `scars add <starter>`. It is then yours to edit.'];
}

export function formatAdded(
  { added, present, replay }: AddResult & { replay?: StarterReplay },
  style: Style,
): string[] {
  const fired = replay?.starters.filter((each) => each.fired > 0).map(({ id }) => id) ?? [];
  const hint = fired.length > 0 ? ` \`scars rewind ${fired.join(' ')}\` shows where.` : '';
  const past = (id: string): string => {
    if (!hasHistory(replay)) return '';
    const fires = firesOf(id, replay);
    return fires ? `: it would have fired on ${fires}` : ': nothing that it covers has happened';
  };
  return [
    ...added.map(({ id, file }) => `${style.green('added')} ${style.plain(file)}${past(id)}`),
    ...present.map((id) => style.dim(`${id} is there already`)),
    ...(hasHistory(replay) ? [style.dim(`That is in ${extentOf(replay)}.${hint}`)] : []),
  ];
}

function hasHistory(replay: StarterReplay | undefined): replay is StarterReplay {
  return replay !== undefined && replay.commits + replay.sessions > 0;
}

function firesOf(id: string, { starters }: StarterReplay): string | undefined {
  const own = starters.find((each) => each.id === id);
  return own?.opportunities ? `${own.fired} of ${plural(own.opportunities, 'action')}` : undefined;
}

function extentOf({ commits, sessions }: StarterReplay): string {
  const parts = [commits > 0 && plural(commits, 'commit'), sessions > 0 && plural(sessions, 'conversation')];
  return `your latest ${parts.filter(Boolean).join(' and ')}`;
}
