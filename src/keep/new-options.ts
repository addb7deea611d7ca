// The options of `scars new`, and the front matter that they stand for.
import { parse } from 'yaml';
import { messageOf, ScarsError } from '../errors.js';
import type { ProjectOptions } from '../project/project.js';
import type { FrontMatter, TriggerSpec } from '../scar/schema.js';
import type { Claim, Evidence, FileAction, Level, Scar } from '../scar/types.js';
import { dayOf } from '../syntax/dates.js';

export interface NewScarOptions extends ProjectOptions {
  /** Default: made from the title. */
  id?: string;
  title?: string;
  /** What the agent is told. Without a trigger, this makes a note. */
  message?: string;
  level?: Level;
  paths?: string[];
  language?: string;
  when?: Scar['when'];
  once?: Scar['once'];
  command?: string;
  text?: string;
  code?: string;
  /** A regex whose matches may not be taken out of a file. */
  removed?: string;
  /** These actions on `paths`. */
  file?: FileAction[];
  /** Regexes on the text of a commit or pull request. */
  messageMatches?: string;
  messageMustMatch?: string;
  /** Regexes on a tool's name and on its input. */
  tool?: string;
  toolInput?: string;
  prompt?: string;
  reply?: string;
  claims?: Claim[];
  script?: string;
  /** Any trigger, and any conditions, each as YAML: `command: { run: git push, flags: -f }`, `branch: main`. */
  match?: string[];
  if?: string[];
  unless?: string[];
  /** Short for `unless: ran` and `unless: read`. */
  runFirst?: string[];
  readFirst?: string[];
  /** Its evidence. */
  source?: Evidence['source'];
  ref?: string;
  quote?: string;
  /** Examples that must fire, and near misses that must not. */
  bad?: string[];
  good?: string[];
  /** Saves it as a personal scar. */
  personal?: boolean;
}

/** It is checked when the scar is parsed. */
export function frontMatterOf(options: NewScarOptions): FrontMatter {
  const { level, paths, language, when, once, runFirst, readFirst, source = 'manual', ref, quote } = options;
  const first = [runFirst && { ran: oneOrList(runFirst) }, readFirst && { read: oneOrList(readFirst) }];
  const match = oneOrList([...triggersOf(options), ...fromYaml('match', options.match)]);
  return {
    level,
    // Whoever writes a note about some files wants it told, and an observation is not.
    confidence: paths && !match ? 'proven' : undefined,
    paths,
    language,
    when,
    once,
    match,
    if: oneOrList(fromYaml('if', options.if)),
    unless: oneOrList([...first.flatMap((condition) => condition ?? []), ...fromYaml('unless', options.unless)]),
    evidence: [{ date: dayOf(Date.now()), source, ref, quote }],
  };
}

function triggersOf(options: NewScarOptions): TriggerSpec[] {
  const { command, text, code, removed, file, messageMatches, messageMustMatch, tool, toolInput, claims } = options;
  const triggers: TriggerSpec[] = [
    { command },
    { text },
    { code },
    { removed: removed === undefined ? undefined : { text: removed } },
    { file: oneOrList(file ?? []) },
    { message: messageMatches },
    { message: messageMustMatch === undefined ? undefined : { must_match: messageMustMatch } },
    { tool: toolInput === undefined ? tool : { name: tool, input: toolInput } },
    { prompt: options.prompt },
    { reply: options.reply },
    { reply: claims && { claims } },
    { script: options.script },
  ];
  return triggers.filter((trigger) => Object.values(trigger)[0] !== undefined);
}

function fromYaml(flag: string, texts: readonly string[] = []): object[] {
  return texts.map((text) => {
    try {
      return parse(text, { prettyErrors: false, logLevel: 'error' }) as object;
    } catch (error) {
      throw new ScarsError(
        `--${flag} is not valid YAML: ${messageOf(error)}.`,
        "Write it as `key: value`, as in a scar's file.",
      );
    }
  });
}

function oneOrList<Item>(items: Item[]): Item | Item[] | undefined {
  return items.length > 1 ? items : items[0];
}
