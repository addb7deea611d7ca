import type { PackChange, PackFileChange } from '../keep/packs/changes.js';
import type { PacksResult } from '../keep/packs/index.js';
import type { RemovedPack } from '../keep/packs/write.js';
import { plural } from '../syntax/text.js';
import { paintLevel, problemLines } from './common.js';
import { labelled } from './labels.js';
import { fit, spaced } from './layout.js';
import { describeExtent, describeReplay, hitLines } from './rewind.js';
import type { Style } from './style.js';
import { describeMatches } from './try.js';

const SHOWN = { hits: 2, diffLines: 12, skipped: 5, tags: 3, titleWidth: 70 };

export function formatPackChanges({ packs, commits, sessions, problems }: PacksResult, style: Style): string[] {
  if (packs.length === 0) return ['This project has no packs. `scars add SOURCE` adds one.'];
  const replayed = commits + sessions > 0 ? [style.dim(`Replayed ${describeExtent(commits, sessions)}.`)] : [];
  return spaced([...packs.map((pack) => packLines(pack, style)), [...problemLines(problems, style), ...replayed]]);
}

/** What follows the changes, once it is known whether they were taken. */
export function formatPackOutcome({ packs, status, set_aside: aside }: PacksResult, style: Style): string[] {
  const files = packs.flatMap((pack) => pack.files);
  const kept = files.some(({ change, why }) => change === 'kept' && why?.endsWith(' here'))
    ? ["`scars update --reset` takes the pack's text of what was kept, and sets yours aside."]
    : [];
  if (status === 'current') return kept;
  if (status === 'offered') return [...kept, 'Nothing has changed. Add --yes to take this.'];
  const untried = new Set(files.flatMap(({ proof }) => (proof?.verdict === 'untried' ? proof.reasons : [])));
  return [
    ...asideLines(aside, style),
    ...kept,
    ...[...untried].map((reason) => `${style.yellow('A scar is not in force yet.')} ${reason}`),
    `${style.green('Done.')} Commit .scars/. To change a level here, write \`levels: { ID: warn }\` in .scars/config.yml.`,
  ];
}

export function formatRemoved(removed: readonly RemovedPack[], style: Style): string[] {
  return removed.flatMap(({ name, scars, set_aside: aside }) => [
    `${style.green('removed')} the pack ${style.plain(name)}, with ${plural(scars.length, 'scar')}`,
    ...asideLines(aside, style),
  ]);
}

function asideLines(files: readonly string[], style: Style): string[] {
  return files.map((file) => `Your edited copy is now ${style.plain(file)}, where it is not in force.`);
}

function packLines(
  { name, source, from, version, files, skipped, newer_tags: tags }: PackChange,
  style: Style,
): string[] {
  const versions = from === null || from === version ? version : `${from} → ${version}`;
  const others = skipped.length > SHOWN.skipped ? ` and ${skipped.length - SHOWN.skipped} more` : '';
  const notes = [
    files.length === 0 && 'No scar has changed.',
    from === null &&
      skipped.length > 0 &&
      `Left out, as no scars: ${skipped.slice(0, SHOWN.skipped).join(', ')}${others}.`,
    tags.length > 0 &&
      `Later tags: ${tags.slice(0, SHOWN.tags).join(', ')}. \`scars update ${name} --to ${tags[0]}\` moves on.`,
  ];
  return [
    `${style.bold(style.plain(name))} ${style.plain(versions)}  ${style.dim(style.plain(source))}`,
    ...files.flatMap((file) => fileLines(file, style)),
    ...notes.flatMap((note) => (note ? style.plain(note) : [])),
  ];
}

function fileLines({ file, change, why, id, title, level, proof, diff = [] }: PackFileChange, style: Style): string[] {
  const paint = { added: style.green, changed: style.yellow, removed: style.red, kept: style.magenta }[change];
  const what =
    id && level
      ? `${style.cyan(style.plain(id))} ${paintLevel(level, style)}  ${style.plain(fit(title ?? '', SHOWN.titleWidth))}`
      : style.plain(file);
  const { today, replay } = proof ?? {};
  const more = diff.length > SHOWN.diffLines ? [`and ${plural(diff.length - SHOWN.diffLines, 'more line')}`] : [];
  return [
    `${paint(change)} ${what}`,
    ...labelled(change === 'kept' ? 'because' : 'weaker', why ? [style.plain(why)] : [], style),
    ...labelled('diff', [...diff.slice(0, SHOWN.diffLines).map(style.plain), ...more], style),
    ...labelled('proof', proof ? [style.plain(`${proof.verdict}. ${proof.reasons.join(' ')}`)] : [], style),
    ...labelled('today', today && today.covered !== null ? [style.plain(describeMatches(today))] : [], style),
    ...labelled('replay', replay ? [describeReplay(replay), ...hitLines(replay.hits, SHOWN.hits, style)] : [], style),
  ];
}
