// Sorts what a ban names into commands, files, messages and code, and has a check made for each.
import { escapeRegex } from '../../../syntax/text.js';
import type { Ban } from '../grammar/bans.js';
import type { Target } from '../grammar/targets.js';
import { type Check, type CheckOrReason, Unchecked } from '../rule.js';
import { isCommand, isExtension, isFlag, isPathLike } from '../terms.js';
import { FUNCTIONS, LIBRARIES } from '../vocabulary.js';
import { codeChecks } from './code.js';
import { commandCheck, unlessAsked } from './commands.js';
import { gateCheck } from './gates.js';
import { branchChecks, messageBan } from './git.js';
import { HABITS, type Habit } from './habits.js';
import { idioms } from './idioms.js';
import { pathChecks } from './paths.js';
import type { PlacedInstruction } from './scope.js';

type Kind = 'message' | 'command' | 'package' | 'path' | 'code';
type Made = (Check | Unchecked)[];

const ATTRIBUTION = /^co-authored-by|^(?:🤖 )?generated (?:with|by)/i;
const HOOK_SWITCH = /^(?:HUSKY|LEFTHOOK)=0$/;
const PACKAGE_SCRIPT = /^(?:dev|build|start|lint|test|deploy|db(?=:))(?::[\w:-]+)?$/;
const INSTALLERS = [
  'npm install',
  'pnpm add',
  'yarn add',
  'bun add',
  'pip install',
  'uv add',
  'poetry add',
  'cargo add',
];

export function checksFromBan(ban: Ban, setting: PlacedInstruction): CheckOrReason[] {
  const of = (kind: Kind): Target[] => ban.targets.filter((target) => kindsOf(target, ban).includes(kind));
  const termsOf = (kind: Kind): string[] => of(kind).flatMap(({ term }) => term ?? []);
  const habits = ban.targets.flatMap((target) => habitOf(target) ?? []);
  const pathVerbs = of('path').flatMap(({ verbs }) => verbs);
  const made: Made = [
    ...habits.flatMap((habit) => habitChecks(habit, ban, setting)),
    ...of('message').flatMap(messageChecks),
    ...(of('command').length > 0 ? commandChecks(termsOf('command').flatMap(spellings), ban, setting) : []),
    ...termsOf('package').flatMap((name) => packageChecks(name, ban, setting)),
    ...(of('path').length > 0 ? pathChecks(termsOf('path'), pathVerbs, ban, setting) : []),
    ...(ban.with.length + ban.without.length === 0 ? codeChecks(of('code'), ban, setting) : []),
  ];
  return made.map((check) => (check instanceof Unchecked ? check : { ...check, firm: ban.firm }));
}

/** The commands that a term stands for: "do not run `dev`" means the package's script. */
function spellings(command: string): string[] {
  if (HOOK_SWITCH.test(command)) return [`${command} git commit`];
  return PACKAGE_SCRIPT.test(command)
    ? ['npm', 'pnpm', 'yarn', 'bun'].map((manager) => `${manager} run ${command}`)
    : [command];
}

function habitOf({ phrase, term = '', verbs }: Target): Habit | undefined {
  // To change what a command manages is less than to run it.
  const changed = verbs.includes('edit') && term ? `change ${term}` : undefined;
  const names = ATTRIBUTION.test(term) ? ['AI attribution'] : [phrase, changed];
  return HABITS.find(({ name }) => names.includes(name));
}

function kindsOf(target: Target, ban: Ban): Kind[] {
  const { term, verbs, noun } = target;
  const says = (...wanted: Target['verbs']): boolean => wanted.some((verb) => verbs.includes(verb));
  if (habitOf(target)) return [];
  if ((ban.inMessages || /trailer|footer/i.test(noun)) && !isFlag(term ?? '')) return ['message'];
  if (term === undefined) return ['code'];
  if (isExtension(term)) return says('edit', 'create', 'commit', 'delete') || /file/i.test(noun) ? ['path'] : [];
  if (says('import')) return ['code'];
  if (says('install') || (says('create') && LIBRARIES.has(term))) return ['package', 'code'];
  const isAboutFiles = says('edit', 'delete', 'read', 'commit', 'create');
  const isFolder = /^[\w.*-]+$/.test(term) && /director|folder|\b(?:under|inside|in)\b/i.test(noun);
  if (isAboutFiles && (isPathLike(term) || isFolder)) return ['path'];
  if (says('edit', 'delete')) return isCommand(term) && term.includes(' ') && noun === '' ? ['command'] : [];
  const isRun = says('run', 'pipe') || /command|script|cli/i.test(noun);
  const isFunction = FUNCTIONS.has(term) && !isRun;
  if (isFlag(term) || HOOK_SWITCH.test(term) || (term.includes(':') && PACKAGE_SCRIPT.test(term))) return ['command'];
  // In "git tags" and "`docker` files", the program only describes the noun.
  const isAdjective = !isRun && !term.includes(' ') && (says('create') || /(?:s|file|type|tag)$/i.test(noun.trim()));
  if (isCommand(term, isRun) && !isFunction) return isAdjective ? [] : ['command'];
  const isFileName = isPathLike(term) && /[\w*]\.\w+$/.test(term) && !term.includes('/');
  // `chart.js` is a library, unless the sentence speaks of files.
  if (isFileName && term.endsWith('.js') && !/file/i.test(noun)) return [];
  if (isFileName) return isRun || says('call', 'choose') ? [] : ['path'];
  return ['code'];
}

function commandChecks(terms: string[], ban: Ban, setting: PlacedInstruction, habit?: Habit): Made {
  if (ban.branches.length > 0) {
    // A habit's later commands, such as `gh pr merge`, need not act on the branch that is checked out.
    const checks = (habit ? terms.slice(0, 1) : terms).flatMap((command) =>
      branchChecks(command, ban.branches, habit?.name ?? `run \`${command}\``),
    );
    return checks.map((check) => ({ ...check, needsConsent: ban.consent }));
  }
  const steps = ban.without.filter((term) => isCommand(term));
  const moments = terms.filter((term) => /^git (?:commit|push)$|^gh pr create$/.test(term));
  if (steps.length > 0 && moments[0] === terms[0]) return moments.map((moment) => gateCheck(moment, steps, setting));
  const check = commandCheck(terms, ban, setting, habit);
  return [check instanceof Unchecked || !check.needsConsent ? check : unlessAsked(check, terms)];
}

function habitChecks(habit: Habit, ban: Ban, setting: PlacedInstruction): Made {
  if (habit.message) return [messageBan(habit.name, ...habit.message)];
  if (habit.paths)
    return pathChecks(habit.paths, ['edit'], ban, setting).map((check) =>
      check instanceof Unchecked ? check : { ...check, title: `Do not ${habit.name}` },
    );
  if (ban.with.some((term) => !isFlag(term))) return [];
  return commandChecks(habit.commands ?? [], ban, setting, habit);
}

function messageChecks({ term, phrase }: Target): Check[] {
  if (term !== undefined)
    return /^[\w[#].{2,}/.test(term)
      ? [messageBan(`\`${term}\``, `(?i)(?<!\\w)${escapeRegex(term)}(?!\\w)`, term)]
      : [];
  const form = idioms()
    .find(({ name }) => name === phrase && /emoji|dash/.test(name))
    ?.form();
  return form ? [messageBan(phrase ?? '', String(form.match.text), form.bad)] : [];
}

function packageChecks(name: string, ban: Ban, setting: PlacedInstruction): Made {
  if (!/^[@\w][\w./-]*$/.test(name)) return [];
  const argument: Habit['argument'] = [`^${escapeRegex(name)}(?:$|[@=<>~])`, name];
  return commandChecks(INSTALLERS, ban, setting, { name: `install \`${name}\``, words: /(?!)/, argument });
}
