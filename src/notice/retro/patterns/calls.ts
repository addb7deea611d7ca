// Patterns in what the agent ran.

import { hostNamed } from '../../../hosts/hosts.js';
import { groupBy, largestFirst } from '../../../syntax/groups.js';
import { anyPhrase } from '../../../syntax/regex/word-list.js';
import { escapeRegex } from '../../../syntax/text.js';
import { countConversations, momentsOf, type Seen } from '../scan/conversations.js';
import type { CallName } from '../scan/moments.js';
import type { RetroFacts } from '../tally.js';
import { type Occurrence, short, type UnrankedPattern } from './unranked.js';

type Errors = [Seen<'error'>, ...Seen<'error'>[]];
type Denials = [Seen<'denial'>, ...Seen<'denial'>[]];

const NAME_CHARS = 60;
const CAUSE_CHARS = 100;
/** A written line that names a command is a rule about it only if it also has such a word. */
const CAUTION = anyPhrase(['never', 'not', "don't", 'avoid', 'instead', 'ask', 'only', 'without', 'fails?']);
/** A command that is got wrong, or refused, in fewer conversations may be so by chance. */
const FEWEST_CONVERSATIONS = { misuse: 2, refusal: 3 };
/** A slip that costs seconds must also have come this often. */
const FEWEST_FAILURES = 3;
const LEARN = 'Run `scars learn --transcripts`: a command that has never worked can be stopped before it runs.';

/** Only commands count. When another tool is misused or refused, that is about the one file or the one edit. */
export function callPatterns({ conversations, errors }: RetroFacts): UnrankedPattern[] {
  const causeOf = ({ moment: { misuse, shape, tool }, conversation: { host } }: Seen<'error'>): string | undefined =>
    misuse && (shape || hostNamed(host).transcripts?.failedCalls) && `${shape?.split(' ')[0] ?? tool} ${misuse}`;
  const denials = momentsOf(conversations, 'denial');
  return [
    ...groupBy(errors, causeOf)
      .filter((group) => group.length >= FEWEST_FAILURES && countConversations(group) >= FEWEST_CONVERSATIONS.misuse)
      .map(misuse),
    ...groupBy(denials, ({ moment }) => moment.shape && `${moment.byPerson} ${moment.shape}`)
      .filter((group) => countConversations(group) >= FEWEST_CONVERSATIONS.refusal)
      .map(refusal),
  ];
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
  return `\`${short(!shape ? `${tool} ${label}` : label.length > NAME_CHARS ? shape : label, NAME_CHARS)}\``;
}

function mentions(text: string, words: string): boolean {
  return text.includes(words) && new RegExp(`(?<![\\w-])${escapeRegex(words)}(?![\\w-])`).test(text);
}
