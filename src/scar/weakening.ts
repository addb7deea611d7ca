import { isAtLeast, isNote, type Scar, type Trigger } from './types.js';

/**
 * How `after` is weaker than `before`, as the end of a sentence; undefined when it is at least as strict.
 * Whether one regex covers another cannot be decided, so a rewritten trigger counts as weaker.
 */
export function weakening(before: Scar, after: Scar | undefined): string | undefined {
  if (before.level === 'off') return undefined;
  if (!after) return 'would no longer load';
  if (!isAtLeast(after.level, before.level)) return `goes from ${before.level} to ${after.level}`;
  for (const old of before.triggers) {
    const successors = after.triggers.filter((trigger) => includesAll([bare(trigger)], [bare(old)]));
    if (successors.length === 0) return 'has its trigger changed';
    if (successors.every((trigger) => gainsCondition(old, trigger))) return 'gains a condition';
  }
  if (gainsCondition(before, after)) return 'gains a condition';
  if (!coversAtLeast(after, before)) return 'covers fewer files';
  if ((after.when === 'stop' && before.when === 'now') || (after.agentOnly && !before.agentOnly))
    return 'is enforced in fewer places';
  if (after.once && after.once !== before.once && before.once !== 'conversation')
    return `fires only once a ${after.once}`;
  if (before.severity === 'critical' && after.severity !== 'critical') return 'is no longer critical';
  return isNote(before) && before.confidence !== 'observation' && after.confidence === 'observation'
    ? 'is no longer told'
    : undefined;
}

function bare(trigger: Trigger): Trigger {
  return { ...trigger, if: undefined, unless: undefined };
}

/** A condition that is rewritten counts as a new one. */
function gainsCondition(before: Scar | Trigger, after: Scar | Trigger): boolean {
  return !includesAll(before.if ?? [], after.if ?? []) || !includesAll(before.unless ?? [], after.unless ?? []);
}

function coversAtLeast(after: Scar, before: Scar): boolean {
  const languagesHold =
    after.languages.length === 0 || (before.languages.length > 0 && includesAll(after.languages, before.languages));
  if (!after.paths || !before.paths) return languagesHold && !after.paths;
  // Order matters in a list of globs, so only additions at the end, and dropped exclusions, are known to widen it.
  const rest = [...after.paths.rules];
  const kept = before.paths.rules.every((rule) =>
    includesAll(rest.slice(0, 1), [rule]) ? rest.shift() : rule.negated,
  );
  return (
    languagesHold &&
    kept &&
    rest.every(({ negated }) => !negated) &&
    after.paths.rules[0]?.negated === before.paths.rules[0]?.negated
  );
}

function includesAll(whole: readonly unknown[], part: readonly unknown[]): boolean {
  const present = new Set(whole.map((item) => JSON.stringify(item)));
  return part.every((item) => present.has(JSON.stringify(item)));
}
