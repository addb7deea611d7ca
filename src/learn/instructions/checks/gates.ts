// "Run X before committing", "after changing A, run X" and "when you change A, update B".
import { termsIn, unmask } from '../grammar/passage.js';
import { phrases, re } from '../grammar/pattern.js';
import { type Check, type CheckOrReason, dependsOn, Unchecked } from '../rule.js';
import { commandWords, isCommand, isPathLike } from '../terms.js';
import { listOf, samplePath, session } from './examples.js';
import { locate, type PlacedInstruction } from './scope.js';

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
  |^(${STEPS}) (?=before)`;
const NOT_AN_ORDER = re`\b${phrases('not-an-order')}\b`;
const CONDITIONAL = re`\b(?:if|when(?:ever)?|unless|for (?!all|every|any)|only)\b[^,;]*|§ or §`;
const AFTER_CHANGING = re`\b(?:after|when(?:ever)?|if|every time)(?: you)? (?:chang|edit|modif|updat|touch)\w*(?: to)?`;
const FILES_IN = re`(?:the |any |a |files? (?:in|under) |anything (?:in|under) )*`;
const CHANGE = re`${AFTER_CHANGING} ${FILES_IN}(§(?:(?:,? or|,? and|,) §)*)(?: files?)?(?= ?[,:;—]|$| run| you)|
  \b(?:after|when(?:ever)?|if) (§) (?:changes|is (?:changed|modified|edited))`;
const TURN_END = re`\bafter (?:(?:making|any|all|every|each|your|code) )*(?:changes?|edits?|editing)(?= ?[,:;—(]|$)|
  \bbefore (?:you )?${phrases('finishing')}\b`;
const ALSO_UPDATE = re`\b(?:update|edit|change|bump) (?:the )?(§)(?: file)?(?= ?[,.;—]|$| ${phrases('as-well')})`;
/** The task comes after such a flag's value. */
const PICKS_PACKAGE = /^(?:-[CF]|--(?:filter|dir|directory|prefix|cwd|workspace|project))$/;
const FIRM = re`\b(?:always|must|never|required|mandatory)\b`;

export function findGates(sentence: string, setting: PlacedInstruction): CheckOrReason[] {
  const pathsIn = (words = ''): string[] =>
    termsIn(words, setting.passage)
      .filter(isPathLike)
      .map((path) => locate(path, setting.context));
  const sources = pathsIn(CHANGE.exec(sentence)?.[0]);
  // "When you change `a`" is the one condition that a check can tell.
  const rest = sources.length > 0 ? sentence.replace(CHANGE, '') : sentence;
  const check = NOT_AN_ORDER.test(sentence)
    ? undefined
    : checkFor(sentence, sources, pathsIn(ALSO_UPDATE.exec(rest)?.[1]), setting);
  if (!check) return [];
  const condition = CONDITIONAL.exec(rest)?.[0];
  if (condition) return [dependsOn(unmask(condition, setting.passage))];
  return [check instanceof Unchecked ? check : { ...check, firm: FIRM.test(sentence) }];
}

function checkFor(
  sentence: string,
  sources: string[],
  companions: string[],
  setting: PlacedInstruction,
): Check | Unchecked | undefined {
  const listed = RUN.exec(sentence)?.slice(1).join(' ') ?? '';
  const steps = termsIn(listed.replace(/\([^()]*\)/g, ''), setting.passage).filter((term) => isCommand(term, true));
  if (steps.length === 0)
    return sources.length > 0 && companions.length > 0 ? companionCheck(sources, companions) : undefined;
  const moment = MOMENTS.find(([words]) => words.test(sentence))?.[1];
  if (moment && sources.length === 0) return gateCheck(moment, steps, setting);
  return sources.length > 0 || TURN_END.test(sentence) ? followUpCheck(sources, steps, setting) : undefined;
}

/** Each step as a `ran` condition takes it: the program and its leading words, so that other arguments count too. */
function stepsToRun(steps: readonly string[]): string[] {
  const commands = steps.flatMap((step) => step.split(/ *(?:&&|;) */)).map((step) => commandWords(step).words);
  const leading = commands.map((words) => {
    const first = PICKS_PACKAGE.test(words[1] ?? '') ? 3 : 1;
    const end = words.findIndex((word, at) => at >= first && !/^(?:[\w:-]+|[\w./-]+\.(?:sh|py|m?js|ts))$/.test(word));
    const kept = end === -1 ? words : words.slice(0, end);
    return kept.join(' ').replace(/(?<=\S+ \S+) --?\w.*$| --$/, '');
  });
  return [...new Set(leading)].filter((step) => step !== '' && !/^(?:cd|git|source|export|echo)\b/.test(step));
}

const NOTHING_TO_RUN = new Unchecked('It names no check that could be seen to run.');

export function gateCheck(moment: string, steps: readonly string[], { context }: PlacedInstruction): Check | Unchecked {
  const commands = stepsToRun(steps);
  if (commands.length === 0) return NOTHING_TO_RUN;
  const since = context.folder ? [`/${context.folder}/`] : [...(context.globs ?? [])];
  const ran = commands.map((command) => (since.length > 0 ? { command, since } : command));
  const edit = `edit: ${samplePath(since, []) ?? 'src/example.ts'}`;
  const runs = commands.map((command) => `run: ${command}`);
  const action = `run: ${moment === 'git commit' ? 'git commit -m "Add refunds"' : moment}`;
  return {
    title: `Run ${listOf(commands, 'and')} before \`${moment}\``,
    kind: 'action',
    match: [{ command: moment }],
    fields: { unless: { ran: ran.length > 1 ? ran : ran[0] } },
    bad: [session(...runs, edit, action)],
    good: [session(edit, ...runs, action)],
    advice: 'That has not happened since the last edit: run it, then try again.',
  };
}

function followUpCheck(sources: string[], steps: readonly string[], { context }: PlacedInstruction): Check | Unchecked {
  const commands = stepsToRun(steps);
  if (commands.length === 0) return NOTHING_TO_RUN;
  const paths =
    sources.length > 0 ? sources : [...(context.folder ? [`/${context.folder}/`] : []), '!*.{md,mdx,txt,rst}'];
  const ran = commands.map((command) => ({ command, since: paths }));
  const edit = `edit: ${samplePath(paths, [])}`;
  return {
    title: `Run ${listOf(commands, 'and')} after changing ${sources.length > 0 ? listOf(sources) : 'code'}`,
    kind: 'content',
    match: [{ file: ['create', 'edit'] }],
    fields: { paths, when: 'stop', unless: { ran: ran.length > 1 ? ran : ran[0] } },
    bad: [session(edit, 'reply: Done.')],
    good: [session(edit, ...commands.map((command) => `run: ${command}`), 'reply: Done.')],
  };
}

function companionCheck(sources: string[], companions: string[]): Check {
  const edit = `edit: ${samplePath(sources, [])}`;
  return {
    title: `Change ${listOf(companions, 'and')} along with ${listOf(sources)}`,
    kind: 'content',
    match: [{ file: ['create', 'edit'] }],
    fields: { paths: sources, unless: { changed: companions } },
    bad: [session(edit, 'reply: Done.')],
    good: [session(edit, `edit: ${samplePath(companions, [])}`, 'reply: Done.')],
  };
}
