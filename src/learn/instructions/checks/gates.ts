// "Run X before committing" and "after changing A, run X".
import { termsIn, unmask } from '../grammar/passage.js';
import { phrases, re } from '../grammar/pattern.js';
import { type Check, type CheckOrReason, dependsOn, Unchecked } from '../rule.js';
import { commandWords, isCommand, isPathLike } from '../terms.js';
import { listOf, samplePath, session } from './examples.js';
import { inheritedGlobs, locate, type PlacedInstruction } from './scope.js';

const MOMENTS: [RegExp, string][] = [
  [re`\b(?:before|prior to) (?:(?:you|each|every|any|a|making|creating) )*commit(?:s|ting)?\b`, 'git commit'],
  [re`\b(?:before|prior to) (?:(?:you|each|every|any|a) )*push(?:es|ing)?\b`, 'git push'],
  [re`\b(?:before|prior to) (?:${phrases('before-pull-request')} )*(?:prs?|pull requests?)\b`, 'gh pr create'],
];
const STEPS = re`§(?: \([^()]*\))?(?:(?:,? and(?: then)?|,? then|,| ?\+| ?→) (?:run )?§(?: \([^()]*\))?)*`;
const RUN = re`
  \b(?:run|execute|re-?run)(?: [\w -]{1,30}?(?:with|via|using|:))?:? \(?(${STEPS})
  |\b(?:ensure|make sure|verify)(?: that)? (${STEPS}) (?:pass|succeed|is clean)
  |(${STEPS}) (?:must|should|has to) (?:pass|succeed|be (?:run|green|clean))
  |^(${STEPS}) (?=before)
  |(?<=^before \w+): (${STEPS})$`;
const NOT_AN_ORDER = re`\b${phrases('not-an-order')}\b`;
const CONDITIONAL = re`\b(?:if|when(?:ever)?|unless|for (?!all|every|any)|only)\b[^,;]*|\bor §`;
const AFTER_CHANGING = re`\b(?:after|when(?:ever)?|if|every time)(?: you)? (?:chang|edit|modif|updat|touch)\w*(?: to)?`;
const FILES_IN = re`(?:the |any |a |files? (?:in|under) |anything (?:in|under) )*`;
const CHANGE = re`${AFTER_CHANGING} ${FILES_IN}(§(?:(?:,? or|,? and|,) §)*)(?: files?)?(?= ?[,:;—]|$| run| you)|
  \b(?:after|when(?:ever)?|if) (§) (?:changes|is (?:changed|modified|edited))`;
const TURN_END = re`\bafter (?:(?:making|any|all|every|each|your|code) )*(?:changes?|edits?|editing)(?= ?[,:;—(]|$)|
  \bbefore (?:you )?${phrases('finishing')}\b`;
/** The task comes after such a flag's value. */
const PICKS_PACKAGE = /^(?:-[CF]|--(?:filter|dir|directory|prefix|cwd|workspace|project))$/;
const FIRM = re`\b(?:always|must|never|required|mandatory)\b`;
/** Words that are neither a reason nor the next clause, as in "before committing frontend changes". */
const TRAILING = /(?<=@ )(?![—(]|(?:to|and|so|first|always|you must|locally|changes|code|it|them)\b)[^@,;—]+/i;
const NOTHING_TO_RUN = new Unchecked('It names no check that could be seen to run.');

export function findGates(sentence: string, setting: PlacedInstruction): CheckOrReason[] {
  const { passage, context } = setting;
  const listed = RUN.exec(sentence);
  const steps = termsIn((listed?.slice(1).join() ?? '').replace(/\([^()]*\)/g, ''), passage);
  const sources = termsIn(CHANGE.exec(sentence)?.[0] ?? '', passage).filter(isPathLike);
  const [words, action] = MOMENTS.find(([pattern]) => pattern.test(sentence)) ?? [];
  const moment = sources.length > 0 ? CHANGE : (words ?? TURN_END);
  if (!listed || !moment.test(sentence) || NOT_AN_ORDER.test(sentence)) return [];
  // A lone word may be a script, a skill or a part of the command before it.
  if (!steps.every((step) => isCommand(step, /[ /]/.test(step)))) return [NOTHING_TO_RUN];
  const unread = unreadWords(sentence.replace(moment, '@').replace(listed[0], '@'), listed[0]);
  if (unread) return [dependsOn(unmask(unread, passage))];
  const paths = sources.map((path) => locate(path, context));
  const check = action && paths.length === 0 ? gateCheck(action, steps, setting) : followUpCheck(paths, steps, setting);
  return [check instanceof Unchecked ? check : { ...check, firm: FIRM.test(sentence) }];
}

/** `rest` is the sentence with `@` in place of the moment and of the steps. */
function unreadWords(rest: string, steps: string): string | undefined {
  return CONDITIONAL.exec(`${rest};${steps}`)?.[0].replaceAll('@', '') ?? TRAILING.exec(rest)?.[0];
}

/** Each step as a `ran` condition takes it: the program and its leading words, so that other arguments count too. */
function stepsToRun(steps: readonly string[]): string[] {
  const commands = steps.flatMap((step) => step.split(/ *(?:&&|;) */)).map((step) => commandWords(step).words);
  const leading = commands.map((words) => {
    const first = PICKS_PACKAGE.test(words[1] ?? '') ? 3 : 1;
    const end = words.findIndex((word, at) => at >= first && !/^(?:[\w:-]+|[\w./-]+\.(?:sh|py|m?js|ts))$/.test(word));
    const kept = (end === -1 ? words : words.slice(0, end)).join(' ').replace(/(?<=\S+ \S+) -.*$/, '');
    // A runner alone is no step: `uv run ./check` names its task later.
    return / (?:run|exec)$/.test(kept) ? words.join(' ') : kept;
  });
  return [...new Set(leading)].filter((step) => step !== '' && !/^(?:cd|git|source|export|echo)\b/.test(step));
}

/** A gate: `action` needs a passing run of each step since the last edit. */
export function gateCheck(action: string, steps: readonly string[], { context }: PlacedInstruction): Check | Unchecked {
  const commands = stepsToRun(steps);
  if (commands.length === 0) return NOTHING_TO_RUN;
  const since = inheritedGlobs(context);
  const ran = commands.map((command) => (since.length > 0 ? { command, since } : command));
  const edit = `edit: ${samplePath(since) ?? 'src/example.ts'}`;
  const runs = commands.map((command) => `run: ${command}`);
  const attempt = `run: ${action === 'git commit' ? 'git commit -m "Add refunds"' : action}`;
  return {
    title: `Run ${listOf(commands, 'and')} before \`${action}\``,
    kind: 'action',
    match: [{ command: action }],
    fields: { unless: { ran: ran.length > 1 ? ran : ran[0] } },
    bad: [session(...runs, edit, attempt)],
    good: [session(edit, ...runs, attempt)],
    advice: 'That has not happened since the last edit: run it, then try again.',
  };
}

function followUpCheck(sources: string[], steps: readonly string[], { context }: PlacedInstruction): Check | Unchecked {
  const commands = stepsToRun(steps);
  if (commands.length === 0) return NOTHING_TO_RUN;
  const paths = sources.length > 0 ? sources : [...inheritedGlobs(context), '!*.{md,mdx,txt,rst}'];
  const ran = commands.map((command) => ({ command, since: paths }));
  const edit = `edit: ${samplePath(paths)}`;
  return {
    title: `Run ${listOf(commands, 'and')} after changing ${sources.length > 0 ? listOf(sources) : 'code'}`,
    kind: 'content',
    match: [{ file: ['create', 'edit'] }],
    fields: { paths, when: 'stop', unless: { ran: ran.length > 1 ? ran : ran[0] } },
    bad: [session(edit, 'reply: Done.')],
    good: [session(edit, ...commands.map((command) => `run: ${command}`), 'reply: Done.')],
  };
}
