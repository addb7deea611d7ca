import type { Scar, TriggerOf } from '../../scar/types.js';
import { within } from '../../syntax/paths.js';
import { firstMatch } from '../../syntax/regex/pattern.js';
import { type Message, messageOf } from '../../syntax/shell/messages.js';
import type { Invocation, Script } from '../../syntax/shell/script.js';
import { describePattern } from '../describe.js';
import type { Hit, TriggerKind } from '../scope.js';
import { resolveText } from '../shell/resolve-text.js';
import { scriptOf } from '../shell/scripts.js';
import { diskBefore } from '../shell-files.js';
import type { World } from '../world.js';
import { invocationsOf, MOST_HITS } from './command.js';

/** Stands for a part of the message that cannot be known. */
const GAP = '\uFFFC';
/** Git writes these itself, in a form that no convention expects. */
const GITS_OWN = /^(?:Merge |Revert "|fixup! |squash! |amend! )/;

const OWNERS = { commit: 'commit', pr: 'pull request' };

export const messageTrigger: TriggerKind<TriggerOf<'message'>> = {
  events: ['command', 'message'],
  about: 'call',
  side: undefined,
  inCommits: 'message',
  needs: [],
  describe: ({ pattern, required, of }) =>
    `a ${of ? OWNERS[of] : 'commit or pull request'} message that ${required ? 'does not match' : 'matches'} ${describePattern(pattern)}`,
  contentOf: () => undefined,
  covers: (trigger, { event }) =>
    event.kind === 'message' ? trigger.of !== 'pr' : invocationsOf(event).some((one) => writesMessage(trigger, one)),

  find(trigger, { event, world }) {
    if (event.kind === 'message') return judgeText(trigger, event.text);
    if (event.kind !== 'command') return [];
    const script = scriptOf(event);
    const verdicts = script.invocations
      .filter((invocation) => writesMessage(trigger, invocation))
      .slice(0, MOST_HITS)
      .map((invocation) => {
        const hits = judgeText(trigger, textOf(messageOf(invocation) ?? [], invocation, script, world));
        return hits?.map((hit) => ({ ...hit, invocation }));
      });
    const hits = verdicts.flatMap((verdict) => verdict ?? []);
    return hits.length === 0 && verdicts.includes(undefined) ? undefined : hits;
  },
};

function writesMessage({ of }: TriggerOf<'message'>, invocation: Invocation): boolean {
  return messageOf(invocation) !== undefined && (!of || of === (invocation.program === 'git' ? 'commit' : 'pr'));
}

function textOf(message: Message, invocation: Invocation, script: Script, world: World): string {
  if (message.every((piece) => typeof piece === 'string')) return message.join('');
  const disk = diskBefore(invocation, script, { read: (path) => world.read?.(within(world.root, path) ?? path) });
  const known = (pieces: Message): string[] =>
    pieces.flatMap((piece) => {
      const { text } = resolveText([piece], disk);
      return text ?? (typeof piece === 'object' && piece.kind === 'trimmed' ? known(piece.text) : GAP);
    });
  return known(message).join('');
}

function judgeText({ pattern, required }: TriggerOf<'message'>, written: string): Hit[] | undefined {
  // git drops the blank lines around a message.
  const text = written.trim();
  const match = firstMatch(pattern, text);
  const isWhole = !text.includes(GAP);
  if (required)
    return match || GITS_OWN.test(text) ? [] : isWhole ? [{ code: text.split('\n', 1)[0] ?? '' }] : undefined;
  // What is missing could undo a match that rests on something being absent.
  if (!isWhole && (!match || match.text.includes(GAP) || pattern.source.includes('(?!'))) return undefined;
  if (!match) return [];
  const line = text.slice(text.lastIndexOf('\n', match.start) + 1).split('\n', 1)[0] ?? '';
  return [{ code: line.replaceAll(GAP, '…') || match.text.trim(), values: match.groups }];
}

/** The scars that judge a commit's message. */
export function dueForMessage(scars: readonly Scar[], text: string): Scar[] {
  return scars.filter(({ triggers }) => {
    const own = triggers.filter((trigger) => trigger.kind === 'message');
    return own.length > 0 && !(own.some(({ required }) => required) && GITS_OWN.test(text));
  });
}
