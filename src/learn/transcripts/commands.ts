// Commands that have never worked here.
import { judge } from '../../engine/judge.js';
import { matchesCommand } from '../../engine/triggers/command-keys.js';
import { tryGit } from '../../project/git/run.js';
import { workingTree } from '../../project/worlds/working-tree.js';
import type { CommandMatcher, Scar } from '../../scar/types.js';
import type { ScarSource } from '../../scar/write.js';
import { maskSecrets } from '../../syntax/secrets.js';
import { tryParseShell } from '../../syntax/shell/parse.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { plural } from '../../syntax/text.js';
import type { Declined, Draft } from '../draft.js';
import type { Harvest, LearnContext } from '../learner.js';
import { proveDraft } from '../proof/built-in.js';
import { countSessions, evidenceFrom, type ShellCall } from './calls.js';
import { misuseOf } from './misuse.js';
import type { Misuse } from './reader.js';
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
      const commands = [...habit.misuse.commands, ...misuse.commands];
      habit.misuse.commands = [...new Map(commands.map((one) => [JSON.stringify(one), one])).values()];
      if (habit.failures.at(-1)?.call !== call) habit.failures.push({ call, invocation, complaint });
      habits.set(misuse.title, habit);
    }
  }
  const sessions = ({ failures }: Habit): number => countSessions(failures.map(({ call }) => call));
  const variants = ({ failures }: Habit): number => new Set(failures.map(({ invocation }) => invocation.text)).size;
  return [...habits.values()]
    .filter((habit) => variants(habit) >= (habit.misuse.leastVariants ?? 1))
    .filter((habit) => sessions(habit) >= LEAST_SESSIONS && maskSecrets(habit.misuse.bad) === habit.misuse.bad)
    .sort((a, b) => sessions(b) - sessions(a));
}

function judgeHabit(
  { misuse, failures }: Habit,
  calls: readonly ShellCall[],
  context: LearnContext,
): Draft | Declined | undefined {
  const { scar, fault } = proveDraft(sourceOf(misuse));
  if (!scar) return { what: misuse.title, reason: `No check fits it. ${fault}` };
  if (!stillHolds(misuse, scar, context)) return undefined;
  const matchers = scar.triggers.flatMap((trigger) => (trigger.kind === 'command' ? trigger.matcher : []));
  const failed = failures.map(({ call }) => call);
  const isOwn = countSessions(failed.filter(({ checkout }) => checkout.own)) >= LEAST_SESSIONS;
  const reach = calls.filter((call) => call.checkout.own || !isOwn);
  // Where the project as it is now shows that the command must fail, it does not matter that it once worked.
  const worked = misuse.premise ? [] : reach.filter((call) => !failed.includes(call) && hasWorked(call, matchers));
  const tally = `It failed ${plural(failures.length, 'time')} in ${plural(countSessions(failed), 'conversation')}`;
  if (worked.length > failures.length * (misuse.toleratedShare ?? 0))
    return {
      what: misuse.title,
      reason: `${tally}, but a check would also block ${plural(worked.length, 'call')} that worked.`,
    };
  // The project's scars are committed, so they quote no other project.
  const quoted = failures.filter(({ call }) => call.checkout.own || !isOwn);
  const recovery = commonRecovery(quoted, (invocation, call) => isMatch(matchers, invocation, call));
  if (misuse.needsRecovery && !recovery)
    return { what: misuse.title, reason: `${tally}, and no conversation shows what works instead.` };
  const record = worked.length > 0 ? `worked ${plural(worked.length, 'time')}` : 'has never worked';
  const caveat =
    isOwn && misuse.machineWide && !misuse.personal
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
    reason: `${tally}, and ${misuse.premise ? 'cannot work in the project as it is' : record}.${caveat}`,
    personal: misuse.personal || !isOwn,
  };
}

function sourceOf({ title, commands, unless, message, bad, good }: Misuse, recovery?: Recovery): ScarSource {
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
      match: { command: commands.length > 1 ? commands : commands[0] },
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
function hasWorked(call: ShellCall, matchers: readonly CommandMatcher[]): boolean {
  if (call.status !== 'ok' && (call.status !== 'failed' || call.complaints.length > 0)) return false;
  // Parsing every call would be slow. Two letters are compared, since `pip3` and `pip` are one program.
  if (!matchers.flatMap(({ run }) => run).some(([program = '']) => call.command.includes(program.slice(0, 2))))
    return false;
  const script = tryParseShell(call.command, call.cwd, call.shell);
  if (!script) return false;
  // Where the status is hidden, only an error that would have been printed can show by its absence that there was none.
  const showsErrors =
    call.complaints.length === 0 && !/2> ?\/dev\/null|&> ?\/dev\/null|2>&1 *\| *(?:grep|rg|wc|jq)\b/.test(call.command);
  const hasEndedWell = (invocation: Invocation): boolean =>
    call.status === 'ok' ? script.proven.has(invocation) || showsErrors : !invocation.guard && showsErrors;
  return script.invocations.some((invocation) => hasEndedWell(invocation) && isMatch(matchers, invocation, call));
}

function isMatch(matchers: readonly CommandMatcher[], invocation: Invocation, { checkout }: ShellCall): boolean {
  return matchers.some((matcher) => matchesCommand(matcher, invocation, checkout.root) === true);
}

/** Whether the command would still fail in the project as it is now. */
function stillHolds({ premise, unless, bad }: Misuse, scar: Scar, { project, catalog, files }: LearnContext): boolean {
  if (unless) {
    const event = { kind: 'command', command: bad, cwd: project.root } as const;
    return judge([scar], event, workingTree(project, catalog.config)).findings.length > 0;
  }
  if (!premise) return true;
  if ('onlyAtRoot' in premise) {
    const inside = files().filter((path) => path.startsWith(`${premise.onlyAtRoot}/`));
    return inside.length > 0 && !inside.some((path) => path.includes(`/${premise.onlyAtRoot}/`));
  }
  // `check-ignore` refuses literal pathspecs, which scars turns on for every other git command.
  const args = ['--no-literal-pathspecs', 'check-ignore', '--', premise.ignored, `${premise.ignored}/`];
  return Boolean(tryGit(project, args)) && !tryGit(project, ['ls-files', '--', premise.ignored]);
}
