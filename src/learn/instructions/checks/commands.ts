import type { Block } from '../../../scar/page.js';
import type { CommandSpec } from '../../../scar/schema.js';
import { escapeRegex } from '../../../syntax/text.js';
import type { Ban } from '../grammar/bans.js';
import { termsIn } from '../grammar/passage.js';
import { re } from '../grammar/pattern.js';
import { names } from '../lists.js';
import { type Check, Unchecked } from '../rule.js';
import { commandWords, isCommand, isFlag } from '../terms.js';
import { listOf, session, shell } from './examples.js';
import type { Habit } from './habits.js';
import { narrowingFor } from './narrowing.js';
import type { PlacedInstruction } from './scope.js';

type Fields = Exclude<CommandSpec, string>;

/** One way of running something, as a `command` trigger and a line that sets it off. */
interface Matcher {
  fields: Fields;
  sample: string;
}

/** The commands that a flag belongs to when the sentence does not say. */
const FLAG_OWNERS: Record<string, string[]> = {
  '--no-verify': ['git commit', 'git push'],
  '--amend': ['git commit'],
  '--force': ['git push'],
};
const RECOMMENDED = re`
  (?:\b(?:use|run|prefer|always|via|through|with|as|is|uses|try|call)|[→✓]|^)[: ]+(?:the |only )?§
  |^§
  |§ (?:instead|only|is fine)`;

/** The commands that the instruction offers in place of `banned`. */
function recommendedCommands(banned: readonly string[], { passage }: PlacedInstruction): string[] {
  const phrases = passage.sentences.flatMap((sentence) => sentence.match(new RegExp(RECOMMENDED, 'gi')) ?? []);
  return phrases
    .flatMap((phrase) => termsIn(phrase, passage))
    .filter((term) => isCommand(term) && !banned.includes(term));
}

export function commandCheck(
  terms: readonly string[],
  ban: Ban,
  setting: PlacedInstruction,
  habit?: Habit,
): Check | Unchecked {
  const { folder, survey } = setting.context;
  const flags = ban.with.filter(isFlag);
  const written = terms.flatMap((term) =>
    isFlag(term) ? ownersOf(term, ban, setting).map((owner) => `${owner} ${term}`) : withFlags(term, flags),
  );
  if (written.length === 0) return new Unchecked(`It does not say which command ${listOf(terms)} belongs to.`);
  if (ban.place.globs.length + ban.place.excluded.length > 0)
    return new Unchecked('It limits a command to certain files.');
  if (folder && survey?.hasCode && survey.languagesIn([`/${folder}/`]).length === 0) {
    return new Unchecked('It stands in a folder without code, where commands are not run.');
  }
  const recommended = recommendedCommands([...terms, ...written], setting);
  const matchers = written
    .flatMap((command) => spellingsOf(command, setting))
    .flatMap((command) => matcherFor(command, ban, recommended, habit) ?? []);
  const [first] = matchers;
  if (!first) return new Unchecked(`No matcher tells ${listOf(written)} from what the instruction allows.`);
  const example = (line: string): Block => shell(folder ? `cd ${folder} && ${line}` : line);
  // A check that fires on the advice fails this example, and is not proposed.
  const advised = recommended.filter((term) => !/[<[{]/.test(term)).slice(0, 1);
  const required = ban.without.length > 0 ? ban.without : [first.fields.without_flags ?? []].flat().map(String);
  const lacking = required.length > 0 ? ` without ${listOf(required)}` : '';
  return {
    title: `Do not ${habit && flags.length === 0 ? habit.name : `run ${listOf(written)}`}${lacking}`,
    kind: 'action',
    match: mergeMatchers(matchers).map((fields) => ({
      command: shorten({ ...fields, ...(folder && { cwd: [`/${folder}`] }) }),
    })),
    bad: matchers.map(({ sample }) => example(sample)),
    good: [...advised, `${/^echo\b/.test(first.sample) ? 'printf' : 'echo'} "${first.sample}"`].map(example),
    advice: recommended.length > 0 ? '' : 'If there is no other way, ask the user to run it.',
    needsConsent: ban.consent || (habit?.isRoutine && flags.length === 0),
  };
}

function withFlags(command: string, flags: readonly string[]): string[] {
  return flags.length > 0 ? flags.map((flag) => `${command} ${flag}`) : [command];
}

/** "Do not run `dev`" means the package's script, and "for installs, not `npm`" leaves `npm run` alone. */
function spellingsOf(command: string, { passage }: PlacedInstruction): string[] {
  const installs = names('installs').filter((each) => each.startsWith(`${command} `));
  if (installs.length > 0 && /\bfor (?:\w+ )?install/i.test(passage.sentences.join())) return installs;
  const isScript = /^(?:dev|build|start|lint|test|deploy|db(?=:))(?::[\w:-]+)?$/.test(command);
  return isScript ? names('javascript-managers').map((manager) => `${manager} run ${command}`) : [command];
}

function ownersOf(flag: string, ban: Ban, { passage }: PlacedInstruction): string[] {
  const named = ban.with.filter((term) => !isFlag(term));
  if (named.length > 0) return named;
  const isAboutPushing = /push|git/i.test(`${passage.sentences} ${passage.terms}`);
  return flag === '--force' && !isAboutPushing ? [] : (FLAG_OWNERS[flag] ?? []);
}

function matcherFor(command: string, ban: Ban, recommended: string[], habit: Habit | undefined): Matcher | undefined {
  const { words, isCompound } = commandWords(command);
  if (isCompound || words.length === 0) return undefined;
  const run = words.join(' ');
  const required = ban.without.map((term) => (isFlag(term) ? `${run} ${term}` : term));
  const narrowing = narrowingFor(run, [...required, ...recommended]);
  // The matcher reads `sudo` as a wrapper, so its example needs a command to wrap.
  const [args, operand = run === 'sudo' ? 'example' : ''] = habit?.argument ?? [];
  return narrowing && { fields: { run, ...narrowing, ...(args && { args }) }, sample: `${run} ${operand}`.trim() };
}

/** Matchers that differ only in `run` become one. */
function mergeMatchers(matchers: readonly Matcher[]): Fields[] {
  const merged = new Map<string, Fields & { run: string[] }>();
  for (const { fields } of matchers) {
    const key = JSON.stringify({ ...fields, run: undefined });
    merged.set(key, { ...fields, run: [...new Set([...(merged.get(key)?.run ?? []), ...[fields.run].flat()])] });
  }
  return [...merged.values()].map((fields) => ({
    ...fields,
    run: fields.run.length > 1 ? fields.run : fields.run.join(),
  }));
}

function shorten(fields: Fields): CommandSpec {
  return Object.keys(fields).length === 1 && typeof fields.run === 'string' ? fields.run : fields;
}

/** The same check, silent when the user's latest prompt asks for one of `commands`. */
export function unlessAsked(check: Check, commands: readonly string[]): Check {
  const words = [...new Set(commands.flatMap(keywordsOf))];
  const [bad] = check.bad;
  const asked = `(?i)\\b(?:${words.map(escapeRegex).join('|')})\\b`;
  const given = (prompt: string): Check['bad'] => (bad ? [session(`user: ${prompt}`, `run: ${bad.text}`)] : []);
  return {
    ...check,
    title: `${check.title} unless asked`,
    fields: { ...check.fields, unless: { asked } },
    bad: given('Tidy the parser.'),
    good: given(`Go ahead with the ${words[0]} step.`),
    advice: 'Ask the user first.',
  };
}

/** The words that someone would use in asking for it. */
function keywordsOf(command: string): string | string[] {
  if (/^gh pr create/.test(command)) return ['PR', 'pull request'];
  if (/^(?!git)\w+ (?:add|get)$/.test(command)) return 'install';
  return command.match(/(?<!\.| -)\b[a-z][a-z0-9]+/gi)?.at(-1) ?? command;
}
