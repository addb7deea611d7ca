import type { CommandSpec } from '../../../scar/schema.js';
import { escapeRegex } from '../../../syntax/text.js';
import type { Ban } from '../grammar/bans.js';
import { termsIn } from '../grammar/passage.js';
import { re } from '../grammar/pattern.js';
import { type Check, Unchecked } from '../rule.js';
import { commandWords, isCommand, isFlag, isPathLike } from '../terms.js';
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

/** More would lengthen the scar and show nothing new. */
const MOST_EXAMPLES = 4;
/** The commands that a flag belongs to when the sentence does not say. */
const FLAG_OWNERS: Record<string, string[]> = {
  '--no-verify': ['git commit', 'git push'],
  '--no-gpg-sign': ['git commit'],
  '--amend': ['git commit'],
  '--force': ['git push'],
  '--force-with-lease': ['git push'],
  '--hard': ['git reset'],
  '--legacy-peer-deps': ['npm'],
  '--break-system-packages': ['pip'],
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
  const commands = terms.flatMap((term) =>
    isFlag(term) ? ownersOf(term, ban, setting).map((owner) => `${owner} ${term}`) : [term],
  );
  if (commands.length === 0) return new Unchecked(`It does not say which command ${listOf(terms)} belongs to.`);
  if (ban.place.globs.some(namesFiles) || ban.place.excluded.length > 0) {
    return new Unchecked('It limits a command to certain files, and a command has none.');
  }
  const recommended = recommendedCommands([...terms, ...commands], setting);
  const matchers = commands.flatMap((command) => matcherFor(command, ban, recommended, habit) ?? []);
  const [first] = matchers;
  if (!first) return new Unchecked(`No matcher tells ${listOf(commands)} from what the instruction allows.`);
  const folders = ban.place.globs.length > 0 ? ban.place.globs : setting.context.folder ? [setting.context.folder] : [];
  const cwd = folders.map((folder) => `/${folder.replace(/^\.?\/|\/$/g, '')}`);
  const enter = cwd[0] ? `cd ${cwd[0].slice(1)} && ` : '';
  const where = { ...(cwd.length > 0 && { cwd }), ...(ban.atRoot && { cwd: '.' }) };
  const allowed = recommended.filter(
    (term) =>
      !/[<[{]/.test(term) &&
      !matchers.some(({ fields }) => Object.keys(fields).length === 1 && holdsWords(term, fields.run)),
  );
  return {
    title: titleOf(habit, commands, ban),
    kind: 'action',
    match: mergeMatchers(matchers).map((fields) => ({ command: shorten({ ...fields, ...where }) })),
    bad: matchers.slice(0, MOST_EXAMPLES).map(({ sample }) => shell(`${enter}${sample}`)),
    good: [...allowed.slice(0, 1), `${/^echo\b/.test(first.sample) ? 'printf' : 'echo'} "${first.sample}"`].map(
      (line) => shell(`${enter}${line}`),
    ),
    advice: recommended.length > 0 ? '' : 'If there is no other way, ask the user to run it.',
    needsConsent: ban.consent || (habit?.isRoutine && ban.branches.length + ban.with.length === 0) || false,
  };
}

/** A command runs in a folder. "In `package.json` scripts" is about what is written in a file. */
function namesFiles(glob: string): boolean {
  const name = glob.replace(/^.*\//, '');
  return /[{*]/.test(glob) || (isPathLike(name) && !name.startsWith('.'));
}

function titleOf(habit: Habit | undefined, commands: string[], { pipedTo, without, with: alongside }: Ban): string {
  if (pipedTo.length > 0) return `Do not pipe ${listOf(commands)} into ${listOf(pipedTo)}`;
  const flags = alongside.filter(isFlag);
  const narrowing = `${flags.length > 0 ? ` with ${listOf(flags)}` : ''}${without.length > 0 ? ` without ${listOf(without)}` : ''}`;
  return `Do not ${habit?.name ?? `run ${listOf(commands)}`}${narrowing}`;
}

function ownersOf(flag: string, ban: Ban, { passage }: PlacedInstruction): string[] {
  const named = ban.with.filter((term) => !isFlag(term));
  if (named.length > 0) return named;
  const mentioned = passage.terms
    .filter((term) => isCommand(term))
    .map((term) =>
      commandWords(term)
        .words.filter((word) => !isFlag(word))
        .slice(0, 2)
        .join(' '),
    );
  const known = FLAG_OWNERS[flag];
  if (known && (flag !== '--force' || /push|git/i.test(`${passage.sentences} ${passage.terms}`))) return known;
  // In a long explanation, the one command may have nothing to do with the flag.
  return new Set(mentioned).size === 1 && passage.sentences.length <= 2 ? mentioned.slice(0, 1) : [];
}

function matcherFor(command: string, ban: Ban, recommended: string[], habit: Habit | undefined): Matcher | undefined {
  const { env, words, pipedTo, isCompound } = commandWords(command);
  if (isCompound || words.length === 0) return undefined;
  const run = words.join(' ');
  const narrowing = narrowingFor(run, [...ban.without, ...recommended]);
  if (!narrowing) return undefined;
  const flags = ban.with.filter(isFlag);
  const missing = [...ban.without.filter(isFlag), ...(habit?.harmlessFlags ?? [])];
  const pipes = [...ban.pipedTo.map((term) => term.replace(/ .*/, '')), ...(pipedTo ? [pipedTo] : [])];
  const fields = {
    run,
    ...narrowing,
    ...(env.length > 0 && { env }),
    ...(flags.length > 0 && { flags }),
    ...(missing.length > 0 && { without_flags: missing }),
    ...(pipes.length > 0 && { piped_to: pipes }),
    ...(habit?.argument && { args: habit.argument[0] }),
  };
  const operand = habit?.argument?.[1] ?? (/^sudo$| -[bc]$/.test(run) ? 'example' : undefined);
  const sample = [...env, run, flags[0], operand, pipes[0] && `| ${pipes[0]}`].filter(Boolean).join(' ');
  return { fields, sample };
}

function holdsWords(line: string, run: string | string[]): boolean {
  return [run].flat().some((each) => each.split(' ').every((word) => line.split(' ').includes(word)));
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
    run: fields.run.length === 1 ? fields.run.join() : fields.run,
  }));
}

function shorten(fields: Fields): Fields | string {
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
  if (/ -[bc]$/.test(command)) return 'branch';
  return (
    command
      .match(/[a-z][a-z0-9]+/gi)
      ?.filter((word) => !/^(?:rf|fd|sh|py)$/.test(word))
      .at(-1) ?? command
  );
}
