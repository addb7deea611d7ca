// The front matter as users write it. schema/scar.schema.json is made from this.
import * as v from 'valibot';
import {
  CLAIMS,
  CONFIDENCES,
  DEEDS,
  EVIDENCE_SOURCES,
  FILE_ACTIONS,
  LEVELS,
  MESSAGE_OWNERS,
  RUN_KINDS,
  SEVERITIES,
  SPANS,
  THROUGH,
} from './types.js';

function oneOrMore<Item extends v.GenericSchema>(item: Item) {
  return v.union([item, v.pipe(v.array(item), v.minLength(1, 'is an empty list. Give it an entry, or remove it'))]);
}

function key<Value extends v.GenericSchema>(value: Value, description: string) {
  return v.optional(v.pipe(value, v.description(description)));
}

const text = v.pipe(v.string(), v.minLength(1, 'is empty. Give it a value, or remove it'));
/** YAML reads `-9` and `42` as numbers. */
const word = v.union([text, v.number()]);
const code = v.union([text, v.record(v.string(), v.unknown())]);

const context = v.union([
  v.picklist(['loop', 'try', 'catch', 'test', 'function', 'class']),
  v.strictObject({
    function: key(text, 'A regex on the name of a function around it.'),
    class: key(text, 'A regex on the name of a class around it.'),
    decorator: key(text, 'A regex on a decorator or annotation of a function or class around it.'),
  }),
]);
const guard = v.union([oneOrMore(text), v.strictObject({ on: oneOrMore(text), matches: v.optional(text) })]);

const CONTEXTS = {
  in: key(oneOrMore(context), 'Beside `code`: the match lies in all of these.'),
  outside: key(oneOrMore(context), 'Beside `code`: it lies in none of these.'),
  after_guard: key(guard, 'Beside `code`: a test that mentions these metavariables comes first.'),
  without_guard: key(guard, 'Beside `code`: no such test comes first.'),
};

const CONTENT = {
  text: key(text, 'A regex. Write it in single quotes.'),
  code: key(code, 'An ast-grep pattern or rule.'),
  ...CONTEXTS,
};

const commandObject = v.strictObject({
  run: v.pipe(oneOrMore(text), v.description('A program and its leading words.')),
  flags: key(oneOrMore(word), 'Any of these flags is present.'),
  without_flags: key(oneOrMore(word), 'None of these flags is present.'),
  args: key(text, 'A regex that some argument matches.'),
  without_args: key(text, 'A regex that no argument matches.'),
  values: key(v.record(v.string(), word), "For each flag, a regex that the option's value matches."),
  without_values: key(v.record(v.string(), word), 'For each flag, a regex that no value of the option matches.'),
  via: key(oneOrMore(text), 'It runs through one of these wrappers.'),
  without_via: key(oneOrMore(text), 'It runs through none of these wrappers.'),
  env: key(
    v.union([oneOrMore(text), v.record(v.string(), v.union([word, v.boolean()]))]),
    'NAME or NAME=value is set for it.',
  ),
  without_env: key(oneOrMore(text), 'None of these is set for it.'),
  cwd: key(oneOrMore(text), 'Globs for the folder that it runs in.'),
  from_path: key(v.boolean(), "The program is looked up on the shell's own PATH."),
  piped_to: key(oneOrMore(text), 'Its output goes to one of these programs, and pipefail is not set.'),
});
const command = v.union([text, commandObject]);

const commandOrLine = v.union([
  text,
  v.strictObject({
    ...commandObject.entries,
    run: v.optional(commandObject.entries.run),
    background: key(v.boolean(), 'It is sent to the background, by the shell or by the agent.'),
    unquoted: key(text, 'A regex that matches a word, as typed, which has an expansion outside quotes.'),
    through: key(
      oneOrMore(v.picklist(THROUGH)),
      "It is also seen in the project's tasks and scripts, in containers, or over ssh.",
    ),
    line: key(text, 'In place of all the other keys: a regex on the whole command line, as text.'),
  }),
]);

const tool = v.union([
  text,
  v.strictObject({ name: v.optional(text), input: v.optional(text), without: v.optional(text) }),
]);

const RUN = {
  command: key(command, 'A certain command.'),
  kind: key(v.picklist(RUN_KINDS), 'In place of `command`: any run of this kind.'),
};
const requiredRun = v.union([
  text,
  v.strictObject({ ...RUN, since: key(oneOrMore(text), 'Globs for the files whose edit makes the run stale.') }),
]);

const conditions = v.strictObject({
  found: key(
    v.strictObject({ ...CONTENT, paths: v.optional(oneOrMore(text)), language: v.optional(oneOrMore(text)) }),
    'Some file in the project matches.',
  ),
  ran: key(oneOrMore(requiredRun), 'Each of these succeeded since the last edit.'),
  failed: key(oneOrMore(v.union([text, v.strictObject(RUN)])), 'One of these has failed in this turn.'),
  read: key(oneOrMore(text), 'Globs. The agent has read such a file in this conversation.'),
  used: key(tool, 'The agent has called such a tool or skill in this conversation.'),
  in_base: key(v.boolean(), 'The file exists where this branch left the default branch.'),
  changed: key(oneOrMore(text), 'Such a file is part of the change.'),
  asked: key(
    v.union([text, v.literal(true), v.strictObject({ for: oneOrMore(v.picklist(DEEDS)) })]),
    "A regex on the user's latest prompt, outside a negation. `true`: it spells out the command. `for`: or asks for this.",
  ),
  has_tests: key(v.boolean(), 'The project has tests.'),
  branch: key(oneOrMore(word), 'Globs for the branch.'),
  dirty: key(v.boolean(), 'The working tree has uncommitted changes.'),
  path: key(text, "A regex on the file's path, for what globs cannot say."),
  contains: key(text, 'A regex on the whole of the changed file.'),
  generated: key(v.boolean(), 'The changed file is marked as generated.'),
});

const trigger = v.strictObject({
  ...CONTENT,
  removed: key(v.strictObject(CONTENT), 'Fewer matches after the change than before.'),
  file: key(oneOrMore(v.picklist(FILE_ACTIONS)), 'This action on `paths`.'),
  min_lines: key(
    v.pipe(v.number(), v.integer(), v.minValue(0)),
    'Beside `file`: only a write of more lines than this. Beside `code`: only a match with more lines of code.',
  ),
  language: key(oneOrMore(text), 'Beside `code` or `text`: the languages that this trigger is written for.'),
  requires: key(oneOrMore(text), 'Beside `code` or `text`: regexes that must each match somewhere in the file.'),
  skip: key(
    oneOrMore(v.picklist(['comments', 'test-modules'])),
    "Beside `text`: lines of comment, or Rust's `#[cfg(test)]` module.",
  ),
  command: key(oneOrMore(commandOrLine), 'A command that would really run.'),
  message: key(
    v.union([
      text,
      v.strictObject({ must_match: text, of: v.optional(v.picklist(MESSAGE_OWNERS)) }),
      v.strictObject({ matches: text, of: v.optional(v.picklist(MESSAGE_OWNERS)) }),
    ]),
    'A regex on the text of a commit or pull request. `of` limits it to one of the two.',
  ),
  tool: key(tool, "Any other tool call: regexes on its name and its input's text."),
  prompt: key(text, "A regex on the user's prompt."),
  reply: key(v.union([text, v.strictObject({ claims: oneOrMore(v.picklist(CLAIMS)) })]), "The turn's last message."),
  piped: key(oneOrMore(v.picklist(CLAIMS)), 'Such a check has run, and a pipe hid both its status and its summary.'),
  script: key(text, 'A module beside this file. It runs only after `scars trust`.'),
  if: key(oneOrMore(conditions), 'All of these must hold, for this trigger alone.'),
  unless: key(oneOrMore(conditions), 'None of these may hold, for this trigger alone.'),
});

const evidence = v.strictObject({
  date: v.nullish(word),
  source: v.optional(v.picklist(EVIDENCE_SOURCES)),
  ref: v.nullish(word),
  quote: v.nullish(v.union([v.string(), v.number()])),
  lesson: key(text, 'An id from `scars lessons`. In a draft it may stand alone, and `scars propose` adds the rest.'),
});

export const frontMatterSchema = v.strictObject({
  level: key(v.picklist(LEVELS), 'How hard it pushes back. Default: warn.'),
  severity: key(v.picklist(SEVERITIES), 'How much the mistake costs. Default: warning.'),
  confidence: key(v.picklist(CONFIDENCES), 'How sure it is. Default: observation.'),
  category: key(text, 'Free text, such as security or conventions.'),
  paths: key(oneOrMore(text), 'Globs, read as in .gitignore. Default: all files.'),
  language: key(oneOrMore(text), 'Needed with `code`.'),
  when: key(v.picklist(['now', 'stop']), '`stop` is for things that are fine mid-task. Default: now.'),
  once: key(v.picklist(SPANS), 'Makes it a reminder, which fires at most once in this span.'),
  agent_only: key(v.boolean(), "Judge only an agent's actions, and not commits and diffs."),
  parts: key(v.record(v.string(), text), 'Named pieces of a regex, which `text` and `requires` use as (?&name).'),
  match: key(oneOrMore(trigger), 'A trigger, or a list of which any may fire. Without it the scar is a note.'),
  if: key(oneOrMore(conditions), 'All of these must hold.'),
  unless: key(oneOrMore(conditions), 'None of these may hold.'),
  evidence: key(v.nullable(v.union([evidence, v.array(evidence)])), 'Where it was learned.'),
  imported: key(text, 'The tool or file that it came from. Such a check needs no examples.'),
  disabled_from: key(v.picklist(LEVELS), 'Written by `scars disable`: the level that `scars enable` restores.'),
});

/** The parts that the JSON Schema names, so that it need not repeat them. */
export const SCHEMA_PARTS = { text, word, context, guard, command, tool, trigger, requiredRun, conditions, evidence };

export type FrontMatter = v.InferOutput<typeof frontMatterSchema>;
export type TriggerSpec = v.InferOutput<typeof trigger>;
export type ConditionSpec = v.InferOutput<typeof conditions>;
export type CommandTriggerSpec = v.InferOutput<typeof commandOrLine>;
export type CommandSpec = v.InferOutput<typeof command>;
export type RequiredRunSpec = v.InferOutput<typeof requiredRun>;
export type ContextSpec = Pick<TriggerSpec, keyof typeof CONTEXTS>;
