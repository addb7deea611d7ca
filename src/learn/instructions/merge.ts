import { type Evidence, isAtLeast } from '../../scar/types.js';
import type { ScarSource } from '../../scar/write.js';

export interface InstructionRule {
  scar: ScarSource;
  /** Each line that states it. */
  evidence: Evidence[];
}

/** Instruction files repeat themselves. A rule that a wider and no weaker one covers becomes evidence for that one. */
export function mergeRules(rules: readonly InstructionRule[]): InstructionRule[] {
  const holders = new Map<string, { rule: InstructionRule; parts: string[] }[]>();
  const absorbed = new Set<InstructionRule>();
  const widestFirst = rules
    .map((rule) => ({ rule, parts: partsOf(rule.scar) }))
    .sort((a, b) => b.parts.length - a.parts.length || Number(isBlock(b.rule)) - Number(isBlock(a.rule)));
  for (const entry of widestFirst) {
    const { rule, parts } = entry;
    const holder = holders
      .get(parts[0] ?? '')
      ?.find((other) => isAsStrict(other.rule, rule) && parts.every((part) => other.parts.includes(part)));
    if (holder) {
      holder.rule.evidence.push(
        ...rule.evidence.filter(({ ref }) => !holder.rule.evidence.some((each) => each.ref === ref)),
      );
      absorbed.add(rule);
    } else for (const part of parts) holders.set(part, [...(holders.get(part) ?? []), entry]);
  }
  return rules.filter((rule) => !absorbed.has(rule));
}

function isBlock({ scar }: InstructionRule): boolean {
  return scar.frontMatter.level === 'block';
}

function isAsStrict(a: InstructionRule, b: InstructionRule): boolean {
  return isAtLeast(a.scar.frontMatter.level ?? 'warn', b.scar.frontMatter.level ?? 'warn');
}

/** Each single thing that fires the scar, with all that narrows it. */
function partsOf({ frontMatter: { level: _level, match = [], ...scope } }: ScarSource): string[] {
  const triggers = [match].flat().flatMap((trigger): unknown[] => {
    const commands = [trigger.command ?? []]
      .flat()
      .map((command) => (typeof command === 'string' ? { run: command } : command));
    return commands.length > 0
      ? commands.flatMap((command) => [command.run].flat().map((run) => ({ ...command, run })))
      : [trigger];
  });
  return triggers.map((trigger) => JSON.stringify([trigger, scope]));
}
