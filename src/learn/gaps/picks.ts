// What `--apply` and `--resolve` name. Every pick is checked before anything changes.
import { ScarsError } from '../../errors.js';
import type { LoggedGap } from '../../notice/gaps/log.js';
import { plural } from '../../syntax/text.js';
import type { GapFix } from './fixes/fix.js';
import type { PlannedGroup } from './plan.js';

export type GapPicks = 'all' | readonly (number | string)[];

interface PickedFix {
  group: PlannedGroup;
  text: string;
  apply: NonNullable<GapFix['apply']>;
}

/** `2` is group 2's cheapest fix, and `2:note` its fix of that kind. `all` passes over those made by hand. */
export function pickFixes(plan: readonly PlannedGroup[], picks: GapPicks): PickedFix[] {
  const named = picks === 'all' ? plan.filter(({ fixes }) => fixes[0]?.apply).map(({ n }) => n) : picks;
  const picked = named.map((pick) => {
    const [number = '', kind] = String(pick).trim().toLowerCase().split(':');
    const group = groupAt(plan, number);
    const fix = group.fixes.find((each) => kind === undefined || each.kind === kind);
    if (!fix) {
      const kinds = group.fixes.map((each) => `${group.n}:${each.kind}`).join(', ');
      throw new ScarsError(`Group ${group.n} has no fix of the kind "${kind}".`, `Choose from: ${kinds}.`);
    }
    if (!fix.apply)
      throw new ScarsError(
        `Fix ${pick} is made by hand: ${fix.text}`,
        `Then run: scars gaps --resolve ${group.n} --note "what you changed"`,
      );
    return { group, text: fix.text, apply: fix.apply };
  });
  return picked.filter((one, index) => picked.findIndex(({ apply }) => apply === one.apply) === index);
}

/** `2` is every gap of group 2, and `2.1` its first. */
export function pickGaps(plan: readonly PlannedGroup[], picks: GapPicks): LoggedGap[] {
  if (picks === 'all') return plan.flatMap(({ gaps }) => gaps);
  return picks.flatMap((pick) => {
    const [number = '', place] = String(pick).trim().split('.');
    const { n, gaps } = groupAt(plan, number);
    const gap = place === undefined ? gaps : gaps[Number(place) - 1];
    if (!gap) throw new ScarsError(`There is no gap ${pick}: group ${n} has ${plural(gaps.length, 'gap')}.`);
    return gap;
  });
}

function groupAt(plan: readonly PlannedGroup[], number: string): PlannedGroup {
  const group = plan.find(({ n }) => String(n) === number);
  if (group) return group;
  throw new ScarsError(
    `There is no group "${number}": the open gaps form ${plural(plan.length, 'group')}.`,
    '`scars gaps` numbers them.',
  );
}
