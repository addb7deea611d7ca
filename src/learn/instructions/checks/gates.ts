// A gate: "run X before committing".
import { termsIn, unmask } from '../grammar/passage.js';
import { phrases, re } from '../grammar/pattern.js';
import { type Check, type CheckOrReason, dependsOn, type RuleContext, Unchecked } from '../rule.js';
import { commandWords, isCommand } from '../terms.js';
import { listOf, samplePath, session } from './examples.js';
import { inheritedGlobs, type PlacedInstruction } from './scope.js';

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
const CONDITIONAL = re`\b(?:if|when(?:ever)?|unless|after \w+ing|for (?!all|every|any)|only)\b[^,;]*|\bor §`;
/** A subcommand, a task or a script. */
const LEADING_WORD = /^(?:\w[\w:-]*|[\w./-]+\.(?:sh|py|m?js|ts))$/;
const PICKS_PACKAGE = /^(?:-[CFm]|--(?:filter|dir|directory|prefix|cwd|workspace|project))$/;
const FIRM = re`\b(?:always|must|never|required|mandatory)\b`;
/** Words after a `@` that are neither a reason nor the next clause, as in "before committing frontend changes". */
const TRAILING = /(?<=@ )(?![—(]|(?:to|and|so|first|always|you must|locally|changes|code|it|them)\b)[^@,;—]+/i;

export function findGates(sentence: string, { passage, context }: PlacedInstruction): CheckOrReason[] {
  const listed = RUN.exec(sentence);
  const steps = termsIn((listed?.slice(1).join() ?? '').replace(/\([^()]*\)/g, ''), passage);
  const [moment, action] = MOMENTS.find(([pattern]) => pattern.test(sentence)) ?? [];
  if (!listed || !moment || !action || NOT_AN_ORDER.test(sentence)) return [];
  // A lone word may be a script, a skill or a part of the command before it.
  const commands = steps.every((step) => isCommand(step, /[ /]/.test(step))) ? stepsToRun(steps) : [];
  if (commands.length === 0) return [new Unchecked('It names no check that could be seen to run.')];
  // What is left when the moment and the steps are blanked with `@` may narrow the rule.
  const rest = sentence.replace(moment, '@').replace(listed[0], '@');
  const unread = CONDITIONAL.exec(`${rest};${listed[0]}`)?.[0].replaceAll('@', '') ?? TRAILING.exec(rest)?.[0];
  if (unread) return [dependsOn(unmask(unread, passage))];
  return [gateCheck(action, commands, FIRM.test(sentence), context)];
}

/** Each step as a `ran` condition takes it: the program and its leading words, so that other arguments count too. */
function stepsToRun(steps: readonly string[]): string[] {
  const commands = steps.flatMap((step) => step.split(/ *(?:&&|;) */)).map((step) => commandWords(step).words);
  const leading = commands.map((words) => {
    const end = words.findIndex((word, at) => at > 0 && !LEADING_WORD.test(word));
    const start = words.slice(0, end).join(' ');
    // `pnpm -C ui check` and `uv run ./check` name their task later, so every word counts.
    return end === -1 || PICKS_PACKAGE.test(words[1] ?? '') || / (?:run|exec)$/.test(start) ? words.join(' ') : start;
  });
  return [...new Set(leading)].filter((step) => step !== '' && !/^(?:cd|git|source|export|echo)\b/.test(step));
}

/** `action` needs a passing run of each step since the last edit. */
function gateCheck(action: string, commands: string[], firm: boolean, context: RuleContext): Check {
  const since = inheritedGlobs(context);
  const ran = commands.map((command) => (since.length > 0 ? { command, since } : command));
  const edit = `edit: ${samplePath(since) ?? 'src/example.ts'}`;
  const runs = commands.map((command) => `run: ${command}`);
  const attempt = `run: ${action === 'git commit' ? 'git commit -m "Add refunds"' : action}`;
  return {
    title: `Run ${listOf(commands, 'and')} before \`${action}\``,
    kind: 'action',
    firm,
    match: [{ command: action }],
    fields: { unless: { ran: ran.length > 1 ? ran : ran[0] } },
    bad: [session(...runs, edit, attempt)],
    good: [session(edit, ...runs, attempt)],
    advice: 'That has not happened since the last edit: run it, then try again.',
  };
}
