// Instruction files repeat themselves: in CLAUDE.md and AGENTS.md, at the root and in each package.
import type { FrontMatter } from '../../scar/schema.js';
import { type Evidence, isAtLeast } from '../../scar/types.js';
import type { ScarSource } from '../../scar/write.js';

export interface InstructionRule {
  scar: ScarSource;
  /** Each line that states it. */
  evidence: Evidence[];
}

interface Reach {
  rule: InstructionRule;
  /** Each single thing that fires it. A command's words come last, so that `npm` is a prefix of `npm install`. */
  causes: string[];
  /** Empty for the whole project. */
  places: string[];
  exceptions: string[];
}

/** A rule that says again what another says becomes evidence for that one. Of two, the one with an exception stays. */
export function mergeRules(rules: readonly InstructionRule[]): InstructionRule[] {
  const kept: Reach[] = [];
  const rank = ({ causes, places, exceptions, rule }: Reach): number[] => [
    -exceptions.length,
    Math.min(places.length, 1),
    Number(rule.scar.frontMatter.level !== 'block'),
    -causes.length,
  ];
  const byRank = (a: Reach, b: Reach): number =>
    rank(a).reduce((order, value, at) => order || value - (rank(b)[at] ?? 0), 0);
  for (const reach of rules.map(reachOf).sort(byRank)) {
    const holder = kept.find((other) => repeats(reach, other) && (liesWithin(reach, other) || widen(other, reach)));
    const isNew = ({ ref }: Evidence): boolean => !holder?.rule.evidence.some((each) => each.ref === ref);
    if (holder) holder.rule.evidence.push(...reach.rule.evidence.filter(isNew));
    else kept.push(reach);
  }
  const survivors = new Set(kept.map(({ rule }) => rule));
  return rules.filter((rule) => survivors.has(rule));
}

/** Most of it is enough: "use pnpm" also rules out bun, and is still the same rule as "never npm or yarn". */
function repeats(reach: Reach, holder: Reach): boolean {
  const [level, holderLevel] = [reach, holder].map(({ rule }) => rule.scar.frontMatter.level);
  const hasException = holder.exceptions.length > 0;
  // "Commit only when asked" does not hold "never `git commit --no-verify`", which no request allows.
  const holds = (cause: string): boolean =>
    holder.causes.some((wider) => (hasException ? cause === wider : cause.startsWith(wider)));
  const isAsStrict = hasException || isAtLeast(holderLevel ?? 'warn', level ?? 'warn');
  return isAsStrict && reach.causes.filter(holds).length > reach.causes.length / 2;
}

function liesWithin({ places }: Reach, holder: Reach): boolean {
  if (places.join() === holder.places.join()) return true;
  const isInside = (place: string): boolean =>
    holder.places.some((wider) => wider.endsWith('/') && place.startsWith(wider));
  const isExcepted = places.some((place) => holder.exceptions.includes(`!${place}`));
  return places.length > 0 && !isExcepted && (holder.places.length === 0 || places.every(isInside));
}

/** The same check in another folder joins the holder's `paths`. */
function widen(holder: Reach, reach: Reach): boolean {
  const [ours, theirs] = [holder.rule.scar.frontMatter, reach.rule.scar.frontMatter];
  const apartFromPlace = ({ paths: _paths, ...rest }: FrontMatter, { exceptions }: Reach): string =>
    JSON.stringify([rest, exceptions]);
  if (reach.places.length === 0 || apartFromPlace(ours, holder) !== apartFromPlace(theirs, reach)) return false;
  holder.places.push(...reach.places);
  ours.paths = [...new Set([...holder.places, ...holder.exceptions])];
  return true;
}

function reachOf(rule: InstructionRule): Reach {
  const { match = [], paths = [], if: condition, unless } = rule.scar.frontMatter;
  const globs = [paths].flat();
  const places = globs.filter((glob) => !glob.startsWith('!'));
  const asked = [unless ?? []].flat().flatMap(({ asked }) => (typeof asked === 'string' ? asked : []));
  const steps = [unless ?? []].flat().flatMap((each) => each.ran ?? []);
  const cause = (trigger: unknown): string => JSON.stringify([trigger, condition]);
  const causes = [match].flat().flatMap((trigger) => {
    if (steps.length > 0) {
      return steps.map((step) => {
        if (typeof step !== 'string' && trigger.command) places.push(...[step.since ?? []].flat());
        return cause([trigger, typeof step === 'string' ? step : step.command]);
      });
    }
    // Rules about files differ in their files, and rules about commit formats only in their types.
    if (trigger.file && !trigger.min_lines) return places.map((place) => cause([trigger, place]));
    if (!trigger.command)
      return cause(typeof trigger.message === 'object' && 'must_match' in trigger.message ? 'format' : trigger);
    return [trigger.command].flat().flatMap((command) => {
      const {
        run,
        cwd = [],
        without_args: _lookUps,
        ...rest
      } = typeof command === 'string' ? { run: command } : command;
      places.push(...[cwd].flat().map((folder) => `${folder}/`));
      return [run].flat().map((words) => `${cause([rest, trigger.if])}${words} `);
    });
  });
  return { rule, causes, places, exceptions: [...globs.filter((glob) => glob.startsWith('!')), ...asked] };
}
