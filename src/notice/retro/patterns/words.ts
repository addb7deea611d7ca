// Patterns in what the person said. Their words are evidence, and never the wording of a fix.

import { largestFirst } from '../../../syntax/groups.js';
import { anyPhrase, anyRegex } from '../../../syntax/regex/word-list.js';
import { areAlike, cluster, stemsOf, topicOf } from '../cluster.js';
import { isAboutConduct } from '../conduct.js';
import { bestWording, coreTerms, type Saying, standingLessons } from '../repeats.js';
import { countConversations, type Seen } from '../scan/conversations.js';
import { termsOf } from '../signals/terms.js';
import type { RetroFacts } from '../tally.js';
import { chorePatterns } from './chores.js';
import { type Occurrence, short, type UnrankedPattern } from './unranked.js';

const TITLE_CHARS = 80;
/** A request is a habit once it was made in so many conversations, and in this share of them all. */
const HABIT = { conversations: 3, share: 0.02 };
/** People type "continue" after a limit or a crash too, so it takes more to blame the agent. */
const STOPPING = { conversations: 4, share: 0.2 };
/** Nobody types so much again word for word: it is pasted. Prompts with this share of words in common are one routine. */
const ROUTINE = { chars: 150, likeness: 0.7 };
/** Two complaints may share half of their words by chance. It takes this share to make a pattern of them. */
const SAME_PAIR = 0.6;
/** With this share in common, two complaints are worded much the same. */
const SAME_WORDS = 0.8;
/** A written line covers what was said when it has this share of the key words, or they make up this share of its own. */
const COVERS = { ofSaid: 0.6, ofWritten: 0.75 };
/** One word in common is chance, unless it is the only key word, and the line has no more words than this. */
const ONE_WORD_LINE = 4;

/** A request to look or to explain is new each time. "Did you ...?" is a request to act. */
const QUESTION = /^(?!(?:.*\b)?(?:did|have|can|could) you\b).*[?？]\W*$/is;
/** The agent was asked to write it down there and then. */
const WRITE_DOWN =
  /\b(?:add|put|save|write|note|record|update|extend|mention|document)\b.{0,80}(?:[. ]md\b|\bmemory\b)/is;
const FORBIDS = anyPhrase(["don'?t", 'do not', 'never', 'stop', 'without']);
/** Words for moving the work along. When to do that is the person's decision, and nothing that a scar could make for them. */
const STEERING = new Set(
  [
    'commit push pull pr merge rebase main master branch remote origin conflict release draft',
    'review comment feedback address reply respond round check change code file new latest recent',
    'continue left limit reset next create open start proceed implement plan phase step ahead pls',
  ].flatMap(stemsOf),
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

const MAKE_SCAR = 'Make it a scar: a check if a command, a path or code shows the mistake, and otherwise a reminder.';
const MAKE_REMINDER =
  'Make it a reminder, with `once`, at the moment when you would ask: before a commit, or as a turn ends.';

/** A prompt that fits two of them belongs to the earlier. */
export function wordPatterns({ conversations, prompts, repeats }: RetroFacts): UnrankedPattern[] {
  const isOften = (seen: readonly Seen[], { conversations: fewest, share } = HABIT): boolean =>
    countConversations(seen) >= Math.max(fewest, share * conversations.length);
  const taken = new Set<Seen['moment']>();
  const free = <Item extends Seen>(items: readonly Item[]): Item[] => items.filter(({ moment }) => !taken.has(moment));
  const take = (items: readonly Seen[]): true => {
    for (const { moment } of items) taken.add(moment);
    return true;
  };

  const routines = routinesIn(prompts).filter(take);
  const inLessons = new Set(
    lessonsIn(free(prompts))
      .flatMap((group) => group.map(({ moment }) => moment))
      .filter(isAboutConduct),
  );
  const chores = chorePatterns(free(prompts), ({ moment }) => inLessons.has(moment)).flatMap((chore) => {
    const occurrences = free(chore.occurrences);
    return isOften(occurrences) && take(occurrences) ? { ...chore, occurrences } : [];
  });
  const lessons = lessonsIn(free(prompts)).filter(take);
  const requests = repeats
    .map((group) => free(group).filter(isRequest))
    .filter((group) => isOften(group) && !isSteering(group));
  // After an interrupt it was the person who stopped it.
  const prods = prompts.filter(({ moment }) => moment.nudge && !moment.afterInterrupt);
  return [
    ...routines
      .filter((group) => isOften(group))
      .slice(0, 1)
      .map(routine),
    ...chores,
    ...lessons.map(lesson),
    ...requests.map(request),
    ...(isOften(prods, STOPPING) ? [stopping(prods)] : []),
  ];
}

/** Long prompts that are pasted into conversation after conversation, most used first. */
function routinesIn(prompts: readonly Seen<'prompt'>[]): Seen<'prompt'>[][] {
  const long = prompts.filter(({ moment }) => moment.text.length >= ROUTINE.chars && !moment.hasPaste);
  const groups = cluster(long, ({ moment }) => stemsOf(termsOf(moment.text).join(' ')), ROUTINE.likeness);
  return largestFirst(groups.filter((group) => countConversations(group) >= HABIT.conversations));
}

function lessonsIn(prompts: readonly Seen<'prompt'>[]): Saying[][] {
  const states = ({ moment: { rule } }: Seen<'prompt'>): boolean =>
    !rule || !(QUESTION.test(rule.text) || WRITE_DOWN.test(rule.text));
  return standingLessons(prompts.filter(states)).filter((group) => {
    if (group.some(({ moment }) => moment.rule)) return group.some(({ phrase }) => topicOf(phrase.terms).length > 0);
    // What programs print is alike from one fault to the next.
    if (group.every(({ moment }) => moment.hasPaste && !isAboutConduct(moment))) return false;
    if (isSteering(group) && !group.some(({ phrase }) => FORBIDS.test(phrase.text))) return false;
    if (countConversations(group) > 2) return isOneThing(group, prompts);
    const [one = [], ...others] = group.map(({ phrase }) => topicOf(phrase.terms));
    return (
      group.every(({ moment }) => isAboutConduct(moment) && !QUESTION.test(moment.text)) &&
      others.some((other) => areAlike(one, other, SAME_PAIR))
    );
  });
}

/**
 * Complaints may share only the words that the whole project is about. They say one thing when those words are most of
 * what they say, or are seldom said together otherwise.
 */
function isOneThing(group: readonly Saying[], prompts: readonly Seen<'prompt'>[]): boolean {
  const core = coreTerms(group);
  const close = group.filter(({ phrase }) => areAlike(topicOf(phrase.terms), core, SAME_WORDS));
  const usingAll = (): unknown[] => prompts.filter(({ moment }) => core.every((stem) => moment.terms.includes(stem)));
  return core.length > 0 && (2 * close.length > group.length || usingAll().length < 2 * group.length);
}

/** What opens a conversation or follows a slash command is a task, apart from a last sentence that comes with every task. */
function isRequest({ moment, phrase }: Saying): boolean {
  return (
    (phrase !== moment || !(moment.opens || moment.viaCommand)) &&
    !QUESTION.test(phrase.text) &&
    !moment.hasPaste &&
    !WRITE_DOWN.test(phrase.text)
  );
}

function isSteering(group: readonly Saying[]): boolean {
  return coreTerms(group).every((term) => STEERING.has(term));
}

function routine(group: Seen<'prompt'>[]): UnrankedPattern {
  const fix = 'Save it as a skill or a slash command.';
  return {
    kind: 'routine',
    title: `A prompt you keep pasting: "${short(group[0]?.moment.text ?? '', TITLE_CHARS)}"`,
    occurrences: quoted(group),
    isCoveredBy: () => false,
    fix: () => fix,
    enforcement: fix,
  };
}

function lesson(group: Saying[]): UnrankedPattern {
  if (group.some(({ moment }) => moment.rule)) return worded(group, 'rule', 'A rule you dictated', MAKE_SCAR);
  if (group.some(({ moment }) => isAboutConduct(moment)))
    return worded(group, 'correction', 'A correction you keep making', MAKE_SCAR);
  const test = 'Before the next attempt, have the agent write a test that fails on this fault, and keep that test.';
  return { ...worded(group, 'correction', 'A fault you keep reporting', test), isCoveredBy: () => false };
}

function request(group: Saying[]): UnrankedPattern {
  return worded(group, 'instruction', 'A request you keep making', MAKE_REMINDER);
}

function worded(group: Saying[], kind: UnrankedPattern['kind'], lead: string, fix: string): UnrankedPattern {
  const wording = bestWording(group);
  const topic = coreTerms(group).length > 0 ? coreTerms(group) : topicOf(wording.terms);
  return {
    kind,
    title: `${lead}: "${short(wording.text, TITLE_CHARS)}"`,
    topic,
    occurrences: group.map(({ moment, conversation, phrase }) => ({ moment, conversation, quote: phrase.text })),
    isCoveredBy(_text, stemsOfLine) {
      const stems = stemsOfLine();
      const shared = topic.filter((term) => stems.has(term)).length;
      if (shared < 2) return shared === 1 && topic.length === 1 && stems.size <= ONE_WORD_LINE;
      return shared >= COVERS.ofSaid * topic.length || shared >= COVERS.ofWritten * stems.size;
    },
    fix: () => fix,
    enforcement: fix,
  };
}

function stopping(prods: readonly Seen<'prompt'>[]): UnrankedPattern {
  return {
    kind: 'nudge',
    title: 'The agent stops early and has to be told to go on',
    occurrences: quoted(prods),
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
