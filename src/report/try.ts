import type { Instance } from '../learn/draft.js';
import type { DraftProof } from '../learn/proof/index.js';
import type { TodaysMatches } from '../learn/proof/today.js';
import type { TryResult } from '../learn/try.js';
import { plural } from '../syntax/text.js';
import { problemLines } from './common.js';
import { labelled } from './labels.js';
import { spaced } from './layout.js';
import { describeExtent, describeReplay, hitLines } from './rewind.js';
import type { Style } from './style.js';

/** With several drafts, each gets fewer lines, so that the whole still fits what an agent is shown. */
const SHOWN = { alone: 12, several: 6, many: 3 };
const SEVERAL = 12;

export function formatProofs(
  { drafts, commits, sessions, problems }: TryResult,
  style: Style,
  samples?: number,
): string[] {
  const few = drafts.length === 1 ? SHOWN.alone : drafts.length <= SEVERAL ? SHOWN.several : SHOWN.many;
  const counts = (['proven', 'plausible', 'refuted'] as const).map(
    (verdict) => `${drafts.filter((draft) => draft.verdict === verdict).length} ${verdict}`,
  );
  const summary = `${counts.join(', ')}. Replayed ${describeExtent(commits, sessions)}.`;
  return spaced([
    ...drafts.map((draft) => proofLines(draft, commits, samples ?? few, style)),
    [...problemLines(problems, style), summary],
  ]);
}

function proofLines(proof: DraftProof, commits: number, most: number, style: Style): string[] {
  const { id, verdict, reasons, cautions, today, near, replay } = proof;
  const paint = { proven: style.green, plausible: style.yellow, refuted: style.red }[verdict];
  const { fired } = replay.commits;
  const inCommits = fired > 0 ? `, and in ${fired} of the ${plural(commits, 'commit')}` : '';
  const history = [describeReplay(replay, inCommits), ...hitLines(replay.hits, most, style)];
  const shown = today.samples.slice(0, most);
  const unshown = today.matches > shown.length ? [style.dim(`--samples ${today.matches} shows them all`)] : [];
  const matches = [describeMatches(today), ...placeLines(shown, style), ...unshown];
  return [
    `${style.bold(id)} ${paint(verdict)}`,
    ...labelled(verdict === 'refuted' ? 'mend' : 'because', reasons.map(style.plain), style),
    ...labelled('check', cautions.map(style.plain), style),
    ...labelled('today', today.covered === null ? [] : matches, style),
    ...labelled('near', placeLines(near.slice(0, most), style), style),
    ...labelled('replay', replay.opportunities + replay.unknown > 0 ? history : [], style),
  ];
}

export function describeMatches({ matches, files, covered, folders }: TodaysMatches): string {
  if (matches === 0) return `no match in the ${plural(covered ?? 0, 'file')} that it covers`;
  const where = folders.map((each) => `${each.folder}/ ${each.matches}`).join(', ');
  return `${plural(matches, 'match', 'matches')} in ${files} of ${plural(covered ?? 0, 'file')}: ${where}`;
}

export function placeLines(places: readonly Instance[], style: Style): string[] {
  return places.map(({ path, line, code }) => `${style.cyan(`${path}:${line}`)}  ${style.plain(code)}`);
}
