import * as v from 'valibot';
import { messageOf, type Problem } from '../errors.js';
import { wordsOf } from '../scar/compile-command.js';
import { compileLanguages } from '../scar/keys.js';
import { LEVELS, RUN_KINDS, type RunKind } from '../scar/types.js';
import { compileGlobs } from '../syntax/compile-globs.js';
import { languageNamed } from '../syntax/languages/index.js';
import { readYaml } from '../syntax/yaml.js';
import { CAPTURE_MODES, type Config } from './config.js';

const command = v.pipe(
  v.string(),
  v.check(
    (line) => /\S/.test(line) && !/[;&|]/.test(line),
    'must be one program with its leading words, or a list of such',
  ),
);

const language = v.pipe(
  v.string(),
  v.check((name) => languageNamed(name) !== undefined, 'must be a language that `scars languages` lists'),
);

const schema = v.strictObject({
  version: v.optional(v.literal(1)),
  ignore: v.nullish(v.union([v.string(), v.array(v.string())])),
  note_tokens: v.nullish(v.pipe(v.number(), v.integer(), v.minValue(0))),
  capture: v.nullish(v.picklist(CAPTURE_MODES)),
  checklist: v.nullish(v.union([v.boolean(), v.record(v.string(), v.union([v.boolean(), v.picklist(['on', 'off'])]))])),
  commands: v.nullish(v.strictObject(v.entriesFromList(RUN_KINDS, v.optional(v.union([command, v.array(command)]))))),
  levels: v.nullish(v.record(v.string(), v.picklist(LEVELS))),
  languages: v.nullish(v.union([language, v.array(language)])),
  github: v.nullish(v.strictObject({ ignore_users: v.nullish(v.array(v.string())) })),
});

type Written = v.InferOutput<typeof schema>;

/** A key with a fault keeps its default, and the others hold. */
export function parseConfig(text: string, file: string): { config?: Partial<Config>; problems: Problem[] } {
  const { value, faults } = readYaml(text, schema);
  const problems: Problem[] = faults.map((fault) => ({ file, ...fault }));
  const written = value ?? soundKeys(text);
  try {
    return { config: toConfig(written), problems };
  } catch (error) {
    // Only a glob can fail this late.
    return {
      config: toConfig({ ...written, ignore: null }),
      problems: [...problems, { file, message: messageOf(error) }],
    };
  }
}

/** Each key is read alone, so that not even a fault in the YAML's own syntax reaches the next. */
function soundKeys(text: string): Written {
  return Object.assign({}, ...text.split(/^(?=["'\w])/m).map((part) => readYaml(part, schema).value));
}

function toConfig(value: Written): Partial<Config> {
  const { ignore, note_tokens: noteTokens, capture, checklist, commands, github } = value;
  const switches = typeof checklist === 'boolean' ? { '*': checklist } : (checklist ?? {});
  return {
    ...(ignore?.length ? { ignore: compileGlobs([ignore].flat()) } : {}),
    ...(typeof noteTokens === 'number' ? { noteTokens } : {}),
    ...(capture ? { capture } : {}),
    checklist: Object.fromEntries(
      Object.entries(switches).map(([id, state]) => [id.toLowerCase(), state === true || state === 'on']),
    ),
    ...(commands ? { commands: compileCommands(commands) } : {}),
    ...(value.levels && {
      levels: Object.fromEntries(Object.entries(value.levels).map(([id, level]) => [id.toLowerCase(), level])),
    }),
    languages: compileLanguages(value.languages ?? []),
    ignoredUsers: github?.ignore_users ?? [],
  };
}

function compileCommands(written: Partial<Record<RunKind, string | string[]>>): Config['commands'] {
  return Object.fromEntries(Object.entries(written).map(([kind, lines]) => [kind, [lines].flat().map(wordsOf)]));
}

/** The paths that `.gitattributes` marks with `linguist-generated`. */
export function parseAttributes(text: string): Partial<Config> {
  const globs = text.split('\n').flatMap((line) => {
    const [, glob, off, value] = /^\s*([^#\s!]\S*)\s(?:.*\s)?([-!]?)linguist-generated(=\w+)?(?:\s|$)/.exec(line) ?? [];
    return glob === undefined ? [] : `${off || value === '=false' ? '!' : ''}${glob}`;
  });
  // A list that begins by excluding would mark everything else.
  const first = globs.findIndex((glob) => !glob.startsWith('!'));
  return first === -1 ? {} : { generated: compileGlobs(globs.slice(first)) };
}
