// Patterns in what the agent ran.

import { hostNamed } from '../../../hosts/hosts.js';
import { groupBy, largestFirst } from '../../../syntax/groups.js';
import { anyPhrase, anyRegex } from '../../../syntax/phrases.js';
import { escapeRegex } from '../../../syntax/text.js';
import { momentsOf, type Seen } from '../scan/conversations.js';
import type { CallName } from '../scan/moments.js';
import { type RetroFacts, retryLoops } from '../tally.js';
import { type Occurrence, short, type UnrankedPattern } from './unranked.js';

type Errors = [Seen<'error'>, ...Seen<'error'>[]];
type Denials = [Seen<'denial'>, ...Seen<'denial'>[]];

const NAME_CHARS = 60;
const CAUSE_CHARS = 100;
/** A written line that names a command is a rule about it only if it also has such a word. */
const CAUTION = anyPhrase(['never', 'not', "don't", 'avoid', 'instead', 'ask', 'only', 'without', 'fails?']);
/** A written rule against retrying, such as "stop when it has failed twice". */
const RETRY_RULE = anyRegex(
  [
    /\b(?:fails?|failed|failures?)\b.{0,40}\b(?:twice|two|three|[23])\b/,
    /\b(?:twice|two|three|[23])\b.{0,20}\b(?:fail|attempts)/,
  ],
  'i',
);
const LEARN = 'Run `scars learn --transcripts`: a command that has never worked can be stopped before it runs.';

export function callPatterns({ conversations, errors }: RetroFacts): UnrankedPattern[] {
  const causeOf = ({ moment }: Seen<'error'>): string | undefined =>
    moment.misuse && `${moment.shape?.split(' ')[0] ?? moment.tool + moment.label} ${moment.misuse}`;
  const denials = momentsOf(conversations, 'denial');
  return [
    ...groupBy(errors, causeOf).filter(isRepeated).map(misuse),
    ...groupBy(retryLoops(errors).flat(), ({ moment }) => moment.identity).map(loop),
    ...groupBy(
      denials,
      ({ moment }) => (moment.shape ?? moment.label) && `${moment.byPerson} ${moment.shape ?? moment.identity}`,
    )
      .filter((group) => isRepeated(group) && group[0].moment.label !== '')
      .map(refusal),
  ];
}

function isRepeated(group: readonly unknown[]): boolean {
  return group.length > 1;
}

function misuse(group: Errors): UnrankedPattern {
  const known = hostNamed(group[0].conversation.host).transcripts?.failedCalls;
  if (known) {
    const { title, fix } = known;
    return {
      kind: 'command',
      title,
      occurrences: failures(group),
      isCoveredBy: () => false,
      fix: () => fix,
      enforcement: fix,
    };
  }
  const { moment } = group.find((seen) => seen.moment.recovery) ?? group[0];
  const name = nameOf(moment);
  const cause = short(moment.example, CAUSE_CHARS);
  const instead = moment.recovery ? ` Use \`${moment.recovery}\`.` : '';
  const blamed = moment.label.split(' ').filter((word) => word.length > 1 && moment.example.includes(word));
  return {
    kind: 'command',
    title: `${name} keeps failing the same way`,
    occurrences: failures(group),
    isCoveredBy: (text) =>
      CAUTION.test(text) && [moment.shape ?? moment.label, ...blamed].every((words) => mentions(text, words)),
    fix: (file) =>
      `Put in ${file}: "${name} fails here (${cause.replace(/\.$/, '')}).${instead}"${moment.shape ? ` ${LEARN}` : ''}`,
    enforcement: LEARN,
  };
}

function loop(group: Errors): UnrankedPattern {
  const name = nameOf(group[0].moment);
  return {
    kind: 'loop',
    title: `The agent retries ${name} while it goes on failing`,
    occurrences: failures(group.sort((a, b) => b.moment.time - a.moment.time)),
    isCoveredBy: (text) => RETRY_RULE.test(text),
    fix: (file) =>
      `Put in ${file} what ${name} needs in order to pass, and: ` +
      '"When it has failed twice, stop, read the whole error and name the cause before you try again."',
    enforcement: `Give ${name} a scar with the \`command\` trigger at \`warn\`, so that the advice arrives when it is run.`,
  };
}

function refusal(group: Denials): UnrankedPattern {
  const [{ moment }] = largestFirst(groupBy(group, (seen) => seen.moment.identity))[0] ?? group;
  const name = moment.shape ? `\`${moment.shape}\`` : nameOf(moment);
  const ask = `A scar for ${name} at level \`ask\` puts it to you every time, even when permissions are skipped.`;
  return {
    kind: 'refusal',
    title: moment.byPerson ? `You keep refusing ${name}` : `Your permission settings keep stopping ${name}`,
    occurrences: group.map((seen) => ({ ...seen, quote: `${seen.moment.tool}: ${seen.moment.label}` })),
    isCoveredBy: (text) => CAUTION.test(text) && mentions(text, moment.shape ?? moment.label),
    fix: (file) =>
      moment.byPerson
        ? `If the reason is always the same, say in ${file} when ${name} is welcome. ${ask}`
        : `If ${name} is safe, allow it in the agent's settings. If it is not, say in ${file} what to do instead.`,
    enforcement: ask,
  };
}

function failures(group: readonly Seen<'error'>[]): Occurrence[] {
  return group.map((seen) => ({
    ...seen,
    quote: [seen.moment.label, seen.moment.example].filter(Boolean).join(' → '),
  }));
}

function nameOf({ tool, label, shape }: CallName): string {
  return `\`${short(shape ? label : `${tool} ${label}`, NAME_CHARS)}\``;
}

function mentions(text: string, words: string): boolean {
  return text.includes(words) && new RegExp(`(?<![\\w-])${escapeRegex(words)}(?![\\w-])`).test(text);
}
