import { ScarsError } from '../errors.js';
import { compilePattern } from '../syntax/regex/compile.js';
import { globs, KeyError, listOf, optional, strings } from './keys.js';
import type { CommandSpec, CommandTriggerSpec } from './schema.js';
import { type CommandMatcher, type OptionValue, THROUGH } from './types.js';

export function compileCommandOrLine(spec: CommandTriggerSpec): CommandMatcher {
  if (typeof spec === 'string') return compileCommand(spec);
  const { line, run, ...narrowing } = spec;
  if (line === undefined && run !== undefined) {
    const { background, unquoted } = narrowing;
    const through = optional(narrowing.through, (written) => THROUGH.filter((one) => listOf(written).includes(one)));
    return {
      ...compileCommand({ run, ...narrowing }),
      background,
      unquoted: optional(unquoted, compilePattern),
      through,
    };
  }
  if (line === undefined) throw new ScarsError('"run" is missing.', 'Name the program, as in "run: git push".');
  if (Object.keys(spec).length > 1) throw new KeyError(['line'], '"line" stands alone. Remove it, or the other keys.');
  return { run: [], line: compilePattern(line) };
}

export function compileCommand(written: CommandSpec): CommandMatcher {
  const spec = typeof written === 'string' ? { run: written } : written;
  const commands = (value: string | string[]): string[][] => listOf(value).map(wordsOf);
  const settings = (value: NonNullable<typeof spec.env>): string[] =>
    typeof value === 'string' || Array.isArray(value)
      ? listOf(value)
      : Object.entries(value).map((pair) => pair.join('='));
  return {
    run: commands(spec.run),
    flags: optional(spec.flags, strings),
    withoutFlags: optional(spec.without_flags, strings),
    args: optional(spec.args, compilePattern),
    withoutArgs: optional(spec.without_args, compilePattern),
    values: optional(spec.values, compileValues),
    withoutValues: optional(spec.without_values, compileValues),
    via: optional(spec.via, commands),
    withoutVia: optional(spec.without_via, commands),
    env: optional(spec.env, settings),
    withoutEnv: optional(spec.without_env, settings),
    cwd: optional(spec.cwd, globs),
    fromPath: spec.from_path,
    pipedTo: optional(spec.piped_to, strings),
  };
}

function compileValues(values: Record<string, string | number>): OptionValue[] {
  const entries = Object.entries(values);
  if (entries.length === 0)
    throw new ScarsError('No flag is named.', "Write them as in `values: { --base: '^main$' }`.");
  return entries.map(([name, regex]) => ({
    flag: name.startsWith('-') ? name : `${name.length === 1 ? '-' : '--'}${name}`,
    pattern: compilePattern(String(regex)),
  }));
}

export function wordsOf(command: string): string[] {
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const operator = words.find((word) => /^(?:&&|\|\|?|;)$/.test(word));
  if (words.length === 0 || operator) {
    throw new ScarsError(
      `"${command}" is not one program with its leading words.`,
      'Write several commands as a list, and a pipe with "piped_to".',
    );
  }
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}
