import type { Block } from '../../../scar/page.js';
import { wantedCall } from '../../../syntax/shell/match.js';
import { escapeRegex } from '../../../syntax/text.js';
import type { Ban } from '../grammar/bans.js';
import { termsIn } from '../grammar/passage.js';
import { re } from '../grammar/pattern.js';
import { names } from '../lists.js';
import { type Check, Unchecked } from '../rule.js';
import { commandWords, isCommand, isFlag } from '../terms.js';
import { PACKAGE_MANAGERS } from '../vocabulary.js';
import { listOf, session, shell } from './examples.js';
import type { Habit } from './habits.js';
import type { PlacedInstruction } from './scope.js';

/** Flags that can only mean these commands. */
const COMMANDS_OF_FLAG: Record<string, string[]> = {
  '--no-verify': ['git commit --no-verify', 'git push --no-verify'],
  '--amend': ['git commit --amend'],
};
/** A package's script is no program, and there are many ways to start it. */
const SCRIPT_NAME = /^(?:dev|build|start|lint|test|deploy)$|^\w+:/;
/** These only look something up, so a ban on a package manager or on `git stash` does not mean them. */
const LOOK_UPS = '^(?:view|info|list|show|search|help|--version|-v|-V)$';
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
  const written = terms.flatMap((term) => (isFlag(term) ? (COMMANDS_OF_FLAG[term] ?? []) : term));
  if (written.length === 0) return new Unchecked(`It does not say which command ${listOf(terms)} belongs to.`);
  if (ban.place.globs.length + ban.place.excluded.length > 0)
    return new Unchecked('It limits a command to certain files.');
  if (folder && survey?.hasCode && survey.languagesIn([`/${folder}/`]).length === 0) {
    return new Unchecked('It stands in a folder without code, where commands are not run.');
  }
  const recommended = recommendedCommands([...terms, ...written], setting);
  const runs = [...new Set(written.flatMap(runOf))];
  const [first] = runs;
  if (!first) return new Unchecked(`No single command stands for ${listOf(written)}.`);
  const wrappers = [...new Set(runs.flatMap((run) => recommended.flatMap((advised) => wrapperIn(advised, run) ?? [])))];
  // The matcher reads `sudo` as a wrapper, so its example needs a command to wrap.
  const [args, operand = runs.includes('sudo') ? 'example' : ''] = habit?.argument ?? [];
  const narrowing = {
    ...(args && { args }),
    ...(runs.some((run) => [...PACKAGE_MANAGERS.flat(), 'git stash'].includes(run)) && { without_args: LOOK_UPS }),
    ...(wrappers.length > 0 && { without_via: wrappers }),
    ...(folder && { cwd: [`/${folder}`] }),
  };
  const isPlain = runs.length === 1 && Object.keys(narrowing).length === 0;
  const example = (line: string): Block => shell(folder ? `cd ${folder} && ${line}` : line);
  return {
    title: `Do not ${habit?.name ?? `run ${listOf(written)}`}`,
    kind: 'action',
    match: [{ command: isPlain ? first : { run: runs.length > 1 ? runs : first, ...narrowing } }],
    bad: runs.map((run) => example(`${run} ${operand}`.trim())),
    // A check that fires on the advice, as one on `vitest` does on `vitest --run`, fails here and is not proposed.
    good: [...recommended.flatMap(runOf), `${/^echo\b/.test(first) ? 'printf' : 'echo'} "${first}"`].map(example),
    advice: recommended.length > 0 ? '' : 'If there is no other way, ask the user to run it.',
    needsConsent: ban.consent || habit?.isRoutine,
  };
}

/** The command without its placeholders, or nothing when no single trigger can stand for it. */
function runOf(command: string): string[] {
  const { words, isCompound } = commandWords(command);
  return isCompound || words.length === 0 || SCRIPT_NAME.test(command) ? [] : [words.join(' ')];
}

/** What an advised command starts the banned program through, which keeps a ban on `pytest` off `uv run pytest`. */
function wrapperIn(advised: string, banned: string): string | undefined {
  const { words } = commandWords(advised);
  const [[first], [program = '']] = [words, banned.split(' ')];
  if (first === undefined || first === program) return undefined;
  // `./gradlew` is `gradle` under another name, and `docker compose` is `docker-compose`.
  if (wantedCall([first]).program === wantedCall([program]).program) return first;
  const before = words.slice(0, Math.max(0, words.indexOf(program))).join(' ');
  // `uv pip` is a program of its own.
  return (
    names('wrappers').find((known) => advised.startsWith(`${known} `)) ??
    (/^(?:uv)?$/.test(before) ? undefined : before)
  );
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
