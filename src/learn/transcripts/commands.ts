// Commands that have never worked here.
import fs from 'node:fs';
import { judge } from '../../engine/judge.js';
import { matchesCommand } from '../../engine/triggers/command-keys.js';
import { tryGit } from '../../project/git/run.js';
import { workingTree } from '../../project/worlds/working-tree.js';
import type { CommandMatcher, Scar } from '../../scar/types.js';
import type { ScarSource } from '../../scar/write.js';
import { join } from '../../syntax/paths.js';
import { maskSecrets } from '../../syntax/secrets.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { plural } from '../../syntax/text.js';
import type { Declined, Draft } from '../draft.js';
import { proveDraft } from '../proof.js';
import type { Harvest, LearnContext } from '../source.js';
import { countSessions, evidenceFrom, invocationsIn, type ShellCall } from './calls.js';
import { type Misuse, misuseOf } from './misuse.js';
import { commonRecovery, type Failure, type Recovery } from './recovery.js';

/** How many conversations must show a mistake. Checks learned from one block working calls three times as often. */
export const LEAST_SESSIONS = 2;

/** One mistake, with each time that it was made. */
interface Habit {
  misuse: Misuse;
  failures: Failure[];
}

export function learnCommands(calls: readonly ShellCall[], context: LearnContext): Harvest {
  const outcomes = habitsIn(calls).flatMap((habit) => judgeHabit(habit, calls, context) ?? []);
  return {
    drafts: outcomes.filter((outcome) => 'kind' in outcome),
    declined: outcomes.filter((outcome) => 'what' in outcome),
  };
}

/** The mistakes made in several conversations, most made first. */
function habitsIn(calls: readonly ShellCall[]): Habit[] {
  const habits = new Map<string, Habit>();
  for (const call of calls) {
    for (const complaint of call.complaints) {
      const { misuse, invocation } = misuseOf(call, complaint) ?? {};
      if (!misuse || !invocation || !(misuse.machineWide || call.checkout.own)) continue;
      // With a fallback after `||`, the call as a whole did its job.
      if (call.status === 'ok' && !invocation.masked && call.command.includes('||')) continue;
      const habit = habits.get(misuse.title) ?? { misuse, failures: [] };
      if (habit.failures.at(-1)?.call !== call) habit.failures.push({ call, invocation, complaint });
      habits.set(misuse.title, habit);
    }
  }
  const sessions = ({ failures }: Habit): number => countSessions(failures.map(({ call }) => call));
  return [...habits.values()]
    .filter((habit) => sessions(habit) >= LEAST_SESSIONS && maskSecrets(habit.misuse.bad) === habit.misuse.bad)
    .sort((a, b) => sessions(b) - sessions(a));
}

function judgeHabit(
  { misuse, failures }: Habit,
  calls: readonly ShellCall[],
  context: LearnContext,
): Draft | Declined | undefined {
  const { scar, fault } = proveDraft(sourceOf(misuse));
  const [trigger] = scar?.triggers ?? [];
  if (!scar || trigger?.kind !== 'command') return { what: misuse.title, reason: `No check fits it. ${fault}` };
  if (!stillHolds(misuse, scar, context)) return undefined;
  const failed = failures.map(({ call }) => call);
  const isOwn = countSessions(failed.filter(({ checkout }) => checkout.own)) >= LEAST_SESSIONS;
  const reach = calls.filter((call) => call.checkout.own || !isOwn);
  const worked = reach.filter((call) => !failed.includes(call) && hasWorked(call, trigger.matcher));
  const tally = `It failed ${plural(failures.length, 'time')} in ${plural(countSessions(failed), 'conversation')}`;
  if (worked.length > 0)
    return {
      what: misuse.title,
      reason: `${tally}, but a check would also block ${plural(worked.length, 'call')} that worked.`,
    };
  // The project's scars are committed, so they quote no other project.
  const quoted = failures.filter(({ call }) => call.checkout.own || !isOwn);
  const recovery = commonRecovery(quoted, (invocation, call) => isMatch(trigger.matcher, invocation, call));
  if (misuse.needsRecovery && !recovery)
    return { what: misuse.title, reason: `${tally}, and no conversation shows what works instead.` };
  const caveat =
    isOwn && misuse.machineWide
      ? " It describes this machine's tools: commit it only if your team's are the same."
      : '';
  return {
    kind: 'check',
    source: 'transcript',
    id: misuse.id,
    scar: sourceOf(misuse, recovery),
    evidence: evidenceFrom(
      quoted.map(({ call, invocation, complaint }) => ({ ...call, quote: `${invocation.text} → ${complaint.line}` })),
    ),
    reason: `${tally}, and has never worked.${caveat}`,
    personal: !isOwn,
  };
}

function sourceOf({ title, command, unless, message, bad, good }: Misuse, recovery?: Recovery): ScarSource {
  const advice = recovery?.lead
    ? ` Use \`${recovery.lead}\`.`
    : recovery
      ? ` This worked: \`${recovery.command}\`.`
      : '';
  const goods = [...new Set([recovery?.command ?? good, good])];
  return {
    frontMatter: {
      level: 'block',
      confidence: 'proven',
      category: 'tooling',
      match: { command },
      ...(unless && { unless }),
    },
    title,
    message: message + advice,
    examples: [
      { expect: 'bad', tag: 'sh', text: bad },
      ...goods.map((text) => ({ expect: 'good' as const, tag: 'sh', text })),
    ],
  };
}

/** A program that ran and then failed for a reason of its own has worked, as far as this mistake goes. */
function hasWorked(call: ShellCall, matcher: CommandMatcher): boolean {
  if (call.status !== 'ok' && (call.status !== 'failed' || call.complaints.length > 0)) return false;
  // Parsing every call would be slow. Two letters are compared, since `pip3` and `pip` are one program.
  if (!matcher.run.some(([program = '']) => call.command.includes(program.slice(0, 2)))) return false;
  return invocationsIn(call).some(
    (invocation) => (call.status === 'ok' || !invocation.guard) && isMatch(matcher, invocation, call),
  );
}

function isMatch(matcher: CommandMatcher, invocation: Invocation, { checkout }: ShellCall): boolean {
  return matchesCommand(matcher, invocation, checkout.root) === true;
}

/** Whether the command would still fail in the project as it is now. */
function stillHolds({ premise, unless, bad }: Misuse, scar: Scar, { project, catalog }: LearnContext): boolean {
  if (unless) {
    const event = { kind: 'command', command: bad, cwd: project.root } as const;
    return judge([scar], event, workingTree(project, catalog.config)).findings.length > 0;
  }
  if (!premise) return true;
  if ('absent' in premise) return !fs.existsSync(join(project.root, premise.absent));
  // `check-ignore` refuses literal pathspecs, which scars turns on for every other git command.
  const args = ['--no-literal-pathspecs', 'check-ignore', '--', premise.ignored, `${premise.ignored}/`];
  return Boolean(tryGit(project, args)) && !tryGit(project, ['ls-files', '--', premise.ignored]);
}
