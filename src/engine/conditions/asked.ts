import type { AskedDeed, ConditionOf } from '../../scar/types.js';
import type { Pattern } from '../../syntax/regex/pattern.js';
import { isFollowUp } from '../consent/follow-up.js';
import { asksByPattern, asksForCommand, asksForDeed, deedsMeantBy } from '../consent/requests.js';
import { type RequestReader, stanceInTurn } from '../consent/turn.js';
import { describePattern } from '../describe.js';
import type { ConditionKind, Hit } from '../scope.js';
import type { Truth } from '../truth.js';

export const asked: ConditionKind<ConditionOf<'asked'>> = {
  isAboutFile: false,
  // A bare "yes" answers the last reply.
  needs: ['conversation', 'reply'],
  describe: ({ pattern, deeds = [] }) =>
    `the user's latest prompt asks for ${pattern ? describePattern(pattern) : deeds.join(' or ') || 'this command'}`,
  parses: () => [],
  holds({ pattern, deeds = [] }, hit, { world }) {
    const steps = world.steps?.() ?? [];
    const at = steps.findLastIndex(({ kind }) => kind === 'prompt');
    const read = pattern ? patternReader(pattern, hit) : deedReader(deeds, hit);
    const previous = steps.slice(0, Math.max(at, 0)).findLast(({ kind }) => kind === 'reply' || kind === 'prompt');
    const stance = stanceInTurn(
      read,
      steps.slice(Math.max(at, 0)),
      previous?.kind === 'reply' ? previous.text : undefined,
    );
    if (stance !== undefined) return stance;
    const prompt = steps[at];
    if (pattern) return prompt?.kind !== 'prompt' || prompt.cut ? undefined : false;
    // These forms excuse what is otherwise always stopped, so the guard stands where no prompt is on record.
    return deeds.includes('push') && hit.invocation !== undefined && isFollowUp(hit.invocation, steps, read, world);
  },
};

/** A regex that names what the command does, as `push` or `install`, stands for the other ways of asking too. */
function patternReader(pattern: Pattern, hit: Hit): RequestReader {
  const { invocation } = hit;
  const meant = deedsMeantBy(pattern, invocation);
  const verbs = (invocation?.args ?? []).filter((word) => /^[a-z]{3,}$/.test(word));
  return (text) => {
    const byDeed = firstStance(meant.map((deed) => asksForDeed(deed, text, hit)));
    // The deed's own words know its other senses, so the regex is heard only on the rest of what it matches.
    return byDeed ?? asksByPattern(pattern, text, verbs, meant);
  };
}

function deedReader(deeds: readonly AskedDeed[], hit: Hit): RequestReader {
  return (text) =>
    firstStance([
      // Whoever asks for a task or an alias by name asks for what it does.
      ...[hit.invocation, hit.invocation?.via[0]].map((one) => one && asksForCommand(one, text)),
      ...deeds.map((deed) => asksForDeed(deed, text, hit)),
    ]);
}

function firstStance(stances: readonly Truth[]): Truth {
  return stances.find((stance) => stance !== undefined);
}
