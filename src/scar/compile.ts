// Turns validated front matter into triggers and conditions that the engine can run.
import { messageOf, ScarsError } from '../errors.js';
import { compileGlobs, compileNameGlobs } from '../syntax/compile-globs.js';
import { LANGUAGE_NAMES, languageNamed } from '../syntax/languages/index.js';
import { dirname, resolve } from '../syntax/paths.js';
import { compilePattern } from '../syntax/regex/compile.js';
import { suggest } from '../syntax/suggest.js';
import { compileQuery, makeRunnable } from '../syntax/tree/compile.js';
import type { CodeQuery } from '../syntax/tree/query.js';
import type { KeyPath } from '../syntax/yaml.js';
import type { CommandSpec, CommandTriggerSpec, ConditionSpec, FrontMatter, TriggerSpec } from './schema.js';
import type { CommandMatcher, Condition, Content, Scar, Trigger } from './types.js';

type Check = Pick<Scar, 'when' | 'agentOnly' | 'paths' | 'languages' | 'triggers' | 'if' | 'unless'>;

/** A fault in the value at `path`. */
export class KeyError extends Error {
  constructor(
    readonly path: KeyPath,
    message: string,
  ) {
    super(message);
  }
}

interface Setting {
  file: string;
  languages: string[];
}

/** It throws a `KeyError`. `file` is the scar's own, for finding a script. */
export function compileCheck(spec: FrontMatter, file: string): Check {
  const setting = { file, languages: under('language', () => compileLanguages(spec.language)) };
  const each = <Spec, Result>(
    key: string,
    specs: Spec | Spec[] | undefined,
    compile: (one: Spec, setting: Setting) => Result[],
  ): Result[] =>
    under(key, () =>
      listOf(specs).flatMap((one, index) =>
        Array.isArray(specs) ? under(index, () => compile(one, setting)) : compile(one, setting),
      ),
    );
  const triggers = each('match', spec.match, compileTrigger);
  const conditions = {
    if: each('if', spec.if, compileConditions),
    unless: each('unless', spec.unless, compileConditions),
  };
  if (triggers.length === 0 && (spec.if || spec.unless)) {
    throw new KeyError(
      [spec.if ? 'if' : 'unless'],
      'A condition needs a trigger. Add "match", or remove the condition to keep a note.',
    );
  }
  // A companion file cannot be missed before the agent has had the chance to write it.
  const waits =
    triggers.some(({ kind }) => kind === 'file') &&
    [...conditions.if, ...conditions.unless].some(({ kind }) => kind === 'changed');
  return {
    when: waits ? 'stop' : (spec.when ?? 'now'),
    agentOnly: spec.agent_only,
    paths: under('paths', () => optional(spec.paths, globs)),
    languages: setting.languages,
    triggers,
    ...conditions,
  };
}

export function listOf<Item>(value: Item | Item[] | null | undefined): Item[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

function compileTrigger(spec: TriggerSpec, setting: Setting): Trigger[] {
  const { min_lines: minLines, language, requires, ...rest } = spec;
  const [key = minLines === undefined ? undefined : 'file', second] = Object.keys(rest);
  if (key === undefined)
    throw new ScarsError(
      'The trigger is empty.',
      'Give it one of text, code, removed, file, command, message, tool, prompt, reply or script.',
    );
  if (second)
    throw new KeyError(
      [second],
      `"${key}" and "${second}" are two triggers. Write them as a list, each behind "- ", or make one a condition.`,
    );
  if (key === 'code') return [compileCode(spec, setting.languages)];
  if (minLines !== undefined && key !== 'file')
    throw new KeyError(['min_lines'], '"min_lines" goes beside "file" or "code".');
  if (language) throw new KeyError(['language'], 'Here "language" goes beside "code". Move it out of "match".');
  if (requires) throw new KeyError(['requires'], '"requires" goes beside "code".');
  return under(key, (): Trigger[] => {
    const { removed, command, message, tool, prompt, reply, script } = spec;
    if (key === 'file') return [{ kind: 'file', actions: listOf(spec.file ?? ['create', 'edit']), minLines }];
    if (removed) return [{ kind: 'removed', content: compileContent(removed, setting.languages) }];
    if (command) return listOf(command).map((one) => ({ kind: 'command', matcher: compileCommandOrLine(one) }));
    if (typeof message === 'string') return [{ kind: 'message', pattern: compilePattern(message), required: false }];
    if (message) {
      const required = 'must_match' in message;
      const pattern = compilePattern(required ? message.must_match : message.matches);
      return [{ kind: 'message', pattern, required, of: message.of }];
    }
    if (tool) return [compileTool(typeof tool === 'string' ? { name: tool } : tool)];
    if (prompt) return [{ kind: 'prompt', pattern: compilePattern(prompt) }];
    if (typeof reply === 'string') return [{ kind: 'reply', pattern: compilePattern(reply) }];
    if (reply) return [{ kind: 'claims', claims: listOf(reply.claims) }];
    if (script) return [{ kind: 'script', file: resolve(dirname(setting.file), script) }];
    return [compileContent(spec, setting.languages)];
  });
}

function compileCode(spec: TriggerSpec, scarLanguages: string[]): Content {
  const languages = under('language', () => optional(spec.language, compileLanguages));
  const stray = languages?.find((language) => !scarLanguages.includes(language));
  if (stray) throw new KeyError(['language'], `The scar does not cover ${stray}. Add it to the scar's own "language".`);
  const query = under('code', () => runnableQuery(spec.code ?? '', languages ?? scarLanguages));
  const requires = under('requires', () =>
    optional(spec.requires, (all) => listOf(all).map((one) => compilePattern(one))),
  );
  return { kind: 'code', query: { ...query, languages, requires, minLines: spec.min_lines } };
}

function compileContent({ text, code }: Pick<TriggerSpec, 'text' | 'code'>, languages: string[]): Content {
  if (text !== undefined && code === undefined)
    return { kind: 'text', pattern: compilePattern(text.replace(/\n$/, '')) };
  if (code === undefined || text !== undefined) throw new ScarsError('Give either "text" or "code" here.');
  return { kind: 'code', query: runnableQuery(code, languages) };
}

function runnableQuery(code: NonNullable<TriggerSpec['code']>, languages: string[]): CodeQuery {
  if (languages.length === 0)
    throw new ScarsError('"code" needs a language.', 'Add a line such as "language: typescript".');
  return makeRunnable(compileQuery(code), languages);
}

function compileTool({ name, input, without }: { name?: string; input?: string; without?: string }): Trigger {
  if (!name && !input && !without) throw new ScarsError('"tool" is empty.', 'Give it a name or an input.');
  const pattern = name === 'subagent' ? name : optional(name, compilePattern);
  return {
    kind: 'tool',
    name: pattern,
    input: optional(input, compilePattern),
    without: optional(without, compilePattern),
  };
}

function compileCommandOrLine(spec: CommandTriggerSpec): CommandMatcher {
  if (typeof spec === 'string') return compileCommand(spec);
  const { line, run, ...narrowing } = spec;
  if (line === undefined && run !== undefined) return compileCommand({ run, ...narrowing });
  if (line === undefined) throw new ScarsError('"run" is missing.', 'Name the program, as in "run: git push".');
  if (Object.keys(spec).length > 1) throw new KeyError(['line'], '"line" stands alone. Remove it, or the other keys.');
  return { run: [], line: compilePattern(line) };
}

function compileCommand(written: CommandSpec): CommandMatcher {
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
    via: optional(spec.via, commands),
    withoutVia: optional(spec.without_via, commands),
    env: optional(spec.env, settings),
    withoutEnv: optional(spec.without_env, settings),
    cwd: optional(spec.cwd, globs),
    fromPath: spec.from_path,
    pipedTo: optional(spec.piped_to, strings),
  };
}

function wordsOf(command: string): string[] {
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

function compileConditions(spec: ConditionSpec, setting: Setting): Condition[] {
  const { found, ran, changed, asked, branch, dirty, generated, path, contains } = spec;
  const required = (one: string | { command: CommandSpec; since?: string | string[] }) =>
    typeof one === 'string'
      ? { matcher: compileCommand(one) }
      : { matcher: compileCommand(one.command), since: optional(one.since, globs) };
  const condition = <Value>(
    key: string,
    value: Value | undefined,
    compile: (value: Value) => Condition,
  ): Condition[] => (value === undefined ? [] : [under(key, () => compile(value))]);
  // Cheapest first: a condition that fails spares the rest.
  return [
    ...condition('path', path, (value) => ({ kind: 'path', pattern: compilePattern(value) })),
    ...condition('contains', contains, (value) => ({ kind: 'contains', pattern: compilePattern(value) })),
    ...condition('generated', generated, (value) => ({ kind: 'generated', generated: value })),
    ...condition('branch', branch, (value) => ({ kind: 'branch', names: compileNameGlobs(strings(value)) })),
    ...condition('asked', asked, (value) => ({ kind: 'asked', pattern: compilePattern(value) })),
    ...condition('ran', ran, (value) => ({ kind: 'ran', commands: listOf(value).map(required) })),
    ...condition('changed', changed, (value) => ({ kind: 'changed', paths: globs(value) })),
    ...condition('dirty', dirty, (value) => ({ kind: 'dirty', dirty: value })),
    ...condition('found', found, (value) => {
      const languages = value.language || value.text ? compileLanguages(value.language) : setting.languages;
      return {
        kind: 'found',
        content: compileContent(value, languages),
        paths: optional(value.paths, globs),
        languages,
      };
    }),
  ];
}

function compileLanguages(written: string | string[] | undefined): string[] {
  return listOf(written).map((name) => {
    const language = languageNamed(name);
    if (!language) throw new ScarsError(`Unknown language "${name}".`, suggest(name, LANGUAGE_NAMES));
    return language;
  });
}

function globs(value: string | string[]): ReturnType<typeof compileGlobs> {
  return compileGlobs(listOf(value));
}

function strings(value: string | number | (string | number)[]): string[] {
  return listOf(value).map(String);
}

function optional<Value, Result>(value: Value | undefined, compile: (value: Value) => Result): Result | undefined {
  return value === undefined ? undefined : compile(value);
}

function under<Result>(key: string | number, compile: () => Result): Result {
  try {
    return compile();
  } catch (error) {
    throw new KeyError([key, ...(error instanceof KeyError ? error.path : [])], messageOf(error));
  }
}
