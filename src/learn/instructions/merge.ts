// Instruction files repeat themselves: in CLAUDE.md and AGENTS.md, at the root and in each package.
import { type Evidence, isAtLeast, type Level } from '../../scar/types.js';
import type { ScarSource } from '../../scar/write.js';

export interface InstructionRule {
  scar: ScarSource;
  /** Each line that states it. */
  evidence: Evidence[];
}

interface Reach {
  rule: InstructionRule;
  level: Level;
  /** Each single thing that fires it. A command's words come last, so that `npm` is a prefix of `npm install`. */
  causes: string[];
  /** Empty for the whole project. */
  places: string[];
  exceptions: string[];
}

/** A rule that says again what another says becomes evidence for that one. Of two, the one with an exception stays. */
export function mergeRules(rules: readonly InstructionRule[]): InstructionRule[] {
  const kept: Reach[] = [];
  for (const reach of rules.map(reachOf).sort(widestFirst)) {
    const holder = kept.find((other) => repeats(reach, other) && liesWithin(reach, other));
    const isNew = ({ ref }: Evidence): boolean => !holder?.rule.evidence.some((each) => each.ref === ref);
    if (holder) holder.rule.evidence.push(...reach.rule.evidence.filter(isNew));
    else kept.push(reach);
  }
  const survivors = new Set(kept.map(({ rule }) => rule));
  return rules.filter((rule) => survivors.has(rule));
}

function widestFirst(a: Reach, b: Reach): number {
  return (
    b.exceptions.length - a.exceptions.length ||
    Math.sign(a.places.length) - Math.sign(b.places.length) ||
    Number(b.level === 'block') - Number(a.level === 'block') ||
    b.causes.length - a.causes.length
  );
}

/** Most of it is enough: "use pnpm" also rules out bun, and is still the same rule as "never npm or yarn". */
function repeats({ causes, level }: Reach, holder: Reach): boolean {
  const hasException = holder.exceptions.length > 0;
  // "Commit only when asked" does not hold "never `git commit --no-verify`", which no request allows.
  const holds = (cause: string): boolean =>
    holder.causes.some((wider) => (hasException ? cause === wider : cause.startsWith(wider)));
  return (hasException || isAtLeast(holder.level, level)) && causes.filter(holds).length > causes.length / 2;
}

function liesWithin({ places }: Reach, holder: Reach): boolean {
  if (places.join() === holder.places.join()) return true;
  const isInside = (place: string): boolean =>
    holder.places.some((wider) => wider.endsWith('/') && place.startsWith(wider));
  const isExcepted = places.some((place) => holder.exceptions.includes(`!${place}`));
  return places.length > 0 && !isExcepted && (holder.places.length === 0 || places.every(isInside));
}

function reachOf(rule: InstructionRule): Reach {
  const { match = [], paths = [], level = 'warn', if: condition, unless } = rule.scar.frontMatter;
  const globs = [paths].flat();
  const isPlace = (glob: string): boolean => !glob.startsWith('!');
  const { asked = [], ran = [] } = [unless].flat()[0] ?? {};
  const runs = [ran].flat().map((step) => (typeof step === 'string' ? { command: step } : step));
  const steps = runs.map(({ command }) => command);
  const places = [...globs, ...runs.flatMap(({ since }) => since ?? [])].filter(isPlace);
  const cause = (trigger: unknown): string => JSON.stringify([trigger, condition, steps]);
  const causes = [match].flat().flatMap((trigger) => {
    // Rules about files differ in their files, and rules about commit formats only in their types.
    if (trigger.file) return places.map((place) => cause([trigger, place]));
    if (typeof trigger.message === 'object' && 'must_match' in trigger.message) return cause('format');
    if (!trigger.command) return cause(trigger);
    return [trigger.command].flat().flatMap((command) => {
      const { run, cwd = [], without_args: _, ...rest } = typeof command === 'string' ? { run: command } : command;
      places.push(...[cwd].flat().map((folder) => `${folder}/`));
      return [run].flat().map((words) => `${cause([rest, trigger.if])}${words} `);
    });
  });
  return {
    rule,
    level,
    causes,
    places,
    exceptions: globs.filter((glob) => !isPlace(glob)).concat(typeof asked === 'string' ? asked : []),
  };
}
