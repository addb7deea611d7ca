import type { ListResult } from '../keep/list.js';
import type { ShownScar } from '../keep/show.js';
import { plural } from '../syntax/text.js';
import { paintLevel, problemLines } from './common.js';
import { fit, spaced, table } from './layout.js';
import type { Style } from './style.js';

const TITLE_WIDTH = 70;

export function formatList({ scars, packs, problems }: ListResult, style: Style): string[] {
  const rows = scars.map(({ id, level, kind, once, origin, fires, title }) => [
    style.cyan(id),
    paintLevel(level, style),
    `${origin === 'personal' ? 'personal ' : ''}${once ? 'reminder' : kind}`,
    String(fires),
    style.plain(fit(title, TITLE_WIDTH)),
  ]);
  const listing =
    rows.length > 0
      ? table([['scar', 'level', 'kind', 'fires', 'title'].map(style.dim), ...rows], { right: [3] })
      : ['There are no scars yet. Try `scars learn`, `scars add` or `scars new`.'];
  const times = scars.flatMap(({ id, told }) => (told ? [[style.cyan(id), paintTold(told, style)]] : []));
  const sources = packs.map(({ name, version, source }) => {
    const count = plural(scars.filter(({ pack }) => pack === name).length, 'scar');
    return [`pack ${name}`, count, version, source].map(style.plain);
  });
  return [...spaced([listing, table(times), table(sources)]), ...problemLines(problems, style)];
}

export function formatScarPage(
  { id, level, kind, once, told, severity, confidence, fires, file, markdown, message }: ShownScar,
  style: Style,
): string[] {
  const facts = [once ? 'reminder' : kind, `severity ${severity}`, confidence, plural(fires, 'fire'), file].join(' · ');
  return [
    `${style.cyan(id)}  ${paintLevel(level, style)}  ${style.dim(facts)}`,
    ...(told ? [paintTold(told, style)] : []),
    '',
    style.plain(markdown ?? message),
  ];
}

function paintTold(told: string, style: Style): string {
  return (told.startsWith('never') ? style.yellow : style.plain)(`told ${told}`);
}
