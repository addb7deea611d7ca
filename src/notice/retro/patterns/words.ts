// Patterns in what the person said.

import { groupBy } from '../../../syntax/groups.js';
import { anyRegex } from '../../../syntax/phrases.js';
import { topicOf } from '../cluster.js';
import { bestWording, coreTerms, type Saying, standingLessons } from '../repeats.js';
import type { Seen } from '../scan/conversations.js';
import type { RetroFacts } from '../tally.js';
import { type Occurrence, short, type UnrankedPattern } from './unranked.js';

const TITLE_CHARS = 80;
/** A longer correction tells a story, and would make a poor rule as it stands. */
const SPOKEN_RULE_CHARS = 120;
const RULE_CHARS = 200;
/** So many corrections straight after edits of one file make a pattern of that file. */
const SORE_FILE_CORRECTIONS = 3;
/**
 * A written line covers what was said when it has this share of the key words, or they make up this share of its own.
 */
const COVERS = { ofSaid: 0.6, ofWritten: 0.75 };
/** One word in common is chance, unless it is the only key word, and the line has no more words than this. */
const ONE_WORD_LINE = 4;
const LEARN = 'Run `scars learn --transcripts` to turn it into a check, or a note shown when it applies.';
/** A written rule to check work before calling it done. */
const VERIFY_RULE = anyRegex(
  [
    /\b(?:before|until|without)\b.{0,60}\b(?:done|complete|finish|claim|report|saying|declar)/,
    /\b(?:never|don't|do not) (?:claim|say|report|declare)\b.{0,60}\b(?:done|works?|pass|fixed|complete|success)/,
  ],
  'i',
);
/** A written rule to go on without asking. */
const CARRY_ON_RULE = anyRegex(
  [
    /\b(?:don't|do not|never) (?:stop|pause|wait)\b.{0,60}\b(?:ask|confirm|until|between)/,
    /\bkeep going\b/,
    /\bwithout (?:stopping|pausing)/,
  ],
  'i',
);
/** A request to look or to explain is new each time, however it is worded. */
const QUESTION = /[?？]\s*$/;

export function wordPatterns({ prompts, repeats }: RetroFacts): UnrankedPattern[] {
  return [
    ...standingLessons(prompts).map(lesson),
    ...repeats.filter(isHabit).map(instruction),
    falseDone(prompts),
    ...soreFiles(prompts),
    nudging(prompts),
  ];
}

/** Questions are no habit. Nor is a first prompt that opens just two conversations: that task was only begun again. */
function isHabit(group: readonly Saying[]): boolean {
  const isTask = ({ moment, phrase, conversation }: Saying): boolean =>
    phrase === moment && conversation.moments[0] === moment;
  return !group.every(({ phrase }) => QUESTION.test(phrase.text)) && (group.length > 2 || !group.every(isTask));
}

function lesson(group: Saying[]): UnrankedPattern {
  const { text } = bestWording(group);
  const quoted = `"${short(text, TITLE_CHARS)}"`;
  const common = { ...worded(group), enforcement: LEARN };
  const copy = (file: string): string => `Put it in ${file}: ${asRule(text)} ${LEARN}`;
  if (group.some(({ moment }) => moment.rule))
    return { ...common, kind: 'rule', title: `A rule you dictated: ${quoted}`, fix: copy };
  const readsAsRule = !QUESTION.test(text) && text.length <= SPOKEN_RULE_CHARS;
  const isReport = ({ moment: { correction } }: Saying): boolean =>
    correction?.reasons.includes('failure_report') === true &&
    !(readsAsRule && correction.reasons.includes('correction'));
  if (group.every(isReport)) {
    const fix = (): string =>
      'Before the next attempt, have the agent write a test that fails on this fault, and keep that test.';
    return { ...common, kind: 'correction', title: `A fault you keep reporting: ${quoted}`, fix };
  }
  const reword = (file: string): string =>
    `Put the rule behind it in ${file}, as one line that says what to do instead. ${LEARN}`;
  return {
    ...common,
    kind: 'correction',
    title: `A correction you keep making: ${quoted}`,
    fix: readsAsRule ? copy : reword,
  };
}

function asRule(text: string): string {
  return `"${short(text, RULE_CHARS).replace(/\.$/, '')}".`;
}

function instruction(group: Saying[]): UnrankedPattern {
  const { text } = bestWording(group);
  return {
    ...worded(group),
    kind: 'instruction',
    title: `An instruction you keep typing: "${short(text, TITLE_CHARS)}"`,
    fix: (file) =>
      `If it always holds, put it in ${file}: ${asRule(text)} If it starts a routine task, save it as a slash command or a skill.`,
    enforcement: LEARN,
  };
}

function worded(group: Saying[]): Pick<UnrankedPattern, 'occurrences' | 'isCoveredBy'> {
  let core: string[] | undefined;
  return {
    occurrences: group.map(({ moment, conversation, phrase }) => ({ moment, conversation, quote: phrase.text })),
    isCoveredBy(_text, stemsOfLine) {
      const stems = stemsOfLine();
      core ??= coreTerms(group).length > 0 ? coreTerms(group) : topicOf(bestWording(group).terms);
      const shared = core.filter((term) => stems.has(term)).length;
      if (shared < 2) return shared === 1 && core.length === 1 && stems.size <= ONE_WORD_LINE;
      return shared >= COVERS.ofSaid * core.length || shared >= COVERS.ofWritten * stems.size;
    },
  };
}

function falseDone(prompts: readonly Seen<'prompt'>[]): UnrankedPattern {
  return {
    kind: 'false-done',
    title: 'Work reported as done that was not',
    occurrences: quoted(prompts.filter(({ moment }) => moment.correction?.reasons.includes('after_success_claim'))),
    isCoveredBy: (text) => VERIFY_RULE.test(text),
    fix: (file) =>
      `Put in ${file}: "Before you say that something works, run it the way I would and show the output. ` +
      'If you could not run it, say so."',
    enforcement: 'A scar with `claims: [tests]` sends the agent back when it reports a pass that no run backs.',
  };
}

/** Corrections seldom share their words, but they do gather around the same code. */
function soreFiles(prompts: readonly Seen<'prompt'>[]): UnrankedPattern[] {
  const lastEdited = ({ moment }: Seen<'prompt'>): string | undefined =>
    moment.correction && moment.before?.find((deed) => 'path' in deed)?.path;
  return groupBy(prompts, lastEdited)
    .filter((group) => group.length >= SORE_FILE_CORRECTIONS)
    .map((group) => {
      const path = lastEdited(group[0]) ?? '';
      const note =
        `A scar with only \`paths: [${path}]\` and \`confidence: proven\` is a note, ` +
        'which the agent is shown when it touches that file.';
      return {
        kind: 'file',
        title: `Changes to \`${path}\` keep drawing corrections`,
        occurrences: quoted(group),
        isCoveredBy: () => false,
        fix: () => `Write down what these corrections have in common. ${note}`,
        enforcement: note,
      };
    });
}

function nudging(prompts: readonly Seen<'prompt'>[]): UnrankedPattern {
  return {
    kind: 'nudge',
    title: 'The agent stops early and has to be told to go on',
    // After an interrupt it was the person who stopped it.
    occurrences: quoted(prompts.filter(({ moment }) => moment.nudge && !moment.afterInterrupt)),
    isCoveredBy: (text) => CARRY_ON_RULE.test(text),
    fix: (file) =>
      `Put in ${file}: "Keep going until the whole task is done. ` +
      'Stop only for a decision that is mine, or before something that cannot be undone."',
    enforcement: 'Say in the task itself what finished looks like, such as the command that must pass.',
  };
}

function quoted(prompts: readonly Seen<'prompt'>[]): Occurrence[] {
  return prompts.map((seen) => ({ ...seen, quote: seen.moment.text }));
}
