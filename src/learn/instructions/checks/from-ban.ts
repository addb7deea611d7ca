// Sorts what a ban names into commands, files, messages and code, and has a check made for each.
import type { Ban } from '../grammar/bans.js';
import type { Target } from '../grammar/targets.js';
import { type CheckOrReason, Unchecked } from '../rule.js';
import { isCommand, isExtension, isFlag, isPathLike } from '../terms.js';
import { FUNCTIONS } from '../vocabulary.js';
import { codeChecks } from './code.js';
import { commandCheck, unlessAsked } from './commands.js';
import { gateCheck } from './gates.js';
import { branchCheck, messageChecks } from './git.js';
import { ATTRIBUTIONS, HABITS, type Habit } from './habits.js';
import { pathChecks } from './paths.js';
import type { PlacedInstruction } from './scope.js';

type Kind = 'message' | 'command' | 'path' | 'code';

const ATTRIBUTION = /^co-authored-by|^(?:🤖 )?generated (?:with|by)/i;
const PUSH_TO_BRANCH = /^git push (?:origin|upstream) (\w[\w./-]*)$/;

export function checksFromBan(ban: Ban, setting: PlacedInstruction): CheckOrReason[] {
  const of = (kind: Kind): Target[] => ban.targets.filter((target) => kindOf(target, ban) === kind);
  const commands = of('command').flatMap(({ term }) => term ?? []);
  const habits = HABITS.filter(({ name }) => ban.targets.some(({ phrase }) => phrase === name));
  const made = [
    ...habits.flatMap((habit) => (ban.with.every(isFlag) ? commandChecks(habit.commands, ban, setting, habit) : [])),
    ...messageChecks(of('message'), ban),
    ...(commands.length > 0 ? commandChecks(commands, ban, setting) : []),
    ...pathChecks(of('path'), ban, setting),
    ...(ban.with.length + ban.without.length === 0 ? codeChecks(of('code'), ban, setting) : []),
  ];
  return made.map((check) => (check instanceof Unchecked ? check : { ...check, firm: ban.firm }));
}

function kindOf({ term, phrase, verbs, noun }: Target, ban: Ban): Kind | undefined {
  const says = (...wanted: Target['verbs']): boolean => wanted.some((verb) => verbs.includes(verb));
  if (HABITS.some(({ name }) => name === phrase)) return undefined;
  if (ATTRIBUTIONS.some(({ name }) => name === phrase)) return 'message';
  if ((ban.inMessages && !isFlag(term ?? '')) || ATTRIBUTION.test(term ?? '')) return 'message';
  if (term === undefined || says('import')) return 'code';
  const isAboutFiles = says('edit', 'delete', 'read', 'commit', 'create');
  if (isAboutFiles && (isPathLike(term) || /director|folder/i.test(noun))) return 'path';
  if (says('edit', 'delete') || isExtension(term)) return undefined;
  const isRun = says('run') || /command|script|cli/i.test(noun);
  // In "git tags" and "`docker` files", the program only describes the noun.
  const isAdjective = !isRun && !term.includes(' ') && (says('create') || /(?:s|file|type|tag)$/i.test(noun.trim()));
  if (isFlag(term)) return 'command';
  if (isCommand(term, isRun) && (isRun || !FUNCTIONS.has(term))) return isAdjective ? undefined : 'command';
  // "Use `a.toml`, not `b.cfg`" may be about reading, running or making the file.
  return isPathLike(term) && /[\w*]\.\w+$/.test(term) ? undefined : 'code';
}

function commandChecks(terms: string[], ban: Ban, setting: PlacedInstruction, habit?: Habit): CheckOrReason[] {
  const pushedTo = terms.flatMap((term) => PUSH_TO_BRANCH.exec(term)?.[1] ?? []);
  if (pushedTo.length === terms.length) return commandChecks(['git push'], { ...ban, branches: pushedTo }, setting);
  if (ban.branches.length > 0) {
    // A habit's later commands, such as `gh pr merge`, need not act on the branch that is checked out.
    return (habit ? terms.slice(0, 1) : terms)
      .map((command) => branchCheck(command, ban.branches, habit?.name ?? `run \`${command}\``))
      .map((check) => ({ ...check, needsConsent: ban.consent }));
  }
  const steps = ban.without.filter((term) => isCommand(term));
  const areGated = terms.every((term) => /^git (?:commit|push)$|^gh pr create$/.test(term));
  if (steps.length > 0 && areGated) return terms.map((action) => gateCheck(action, steps, setting));
  if (steps.length > 0 && habit) return [new Unchecked('It asks for a step that no check can place in time.')];
  if (habit?.isRoutine && ban.hedged) return [new Unchecked('It leaves the choice to the agent.')];
  const check = commandCheck(terms, ban, setting, habit);
  return [check instanceof Unchecked || !check.needsConsent ? check : unlessAsked(check, terms)];
}
