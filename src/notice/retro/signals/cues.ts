import { anyRegex } from '../../../syntax/regex/word-list.js';
import { type Circumstance, type Cue, WORDINGS, type Wording } from './families.js';
import type { Lexicon } from './lexicon.js';
import { type SearchedProse, toPassage } from './passage.js';
import { splitTurn } from './prose.js';

export interface Turn {
  text: string;
  /** The agent's last words before this turn. */
  previousReply?: string | undefined;
  afterInterrupt?: boolean | undefined;
  /** The text came with, or straight after, the refusal of a tool call. */
  afterDenial?: boolean | undefined;
  /** It opens the conversation, so a bug report in it is the task. */
  isFirst?: boolean | undefined;
  /** The same long text was already pasted in this conversation. */
  repeatsPaste?: boolean | undefined;
}

/** Most wordings count only this near the start of a turn. Further down, the same words mostly describe the task. */
const OPENING_CHARS = 400;
/** These count wherever they stand. */
const STRONG_ANYWHERE: readonly Wording[] = ['correction', 'blame', 'frustration', 'failure_report'];
const FAULTS: readonly Wording[] = ['failure_report', 'symptom', 'trouble'];
/** New work is asked for in these words too: "it should also ...". */
const ALSO_IN_TASKS: readonly Wording[] = ['expectation', 'substitution', 'redo'];
/** The most that is read of the first sentence, where a complaint weighs more. */
const LEAD_CHARS = 100;
const SENTENCE_END = /[.!?](?: |$)|[\n。]/;
const CLAUSE_END = /[.!?,;:](?: |$)|[\n。、]| - | (?=(?:but|so|and|because) )/;
/** An agent claims success within this many characters of its reply's start or end. */
const REPLY_CHARS = 300;
/** A reply with a question mark this near its end has asked something. */
const QUESTION_CHARS = 120;
/** A turn of a few words, such as "no, the other one". */
const TERSE_CHARS = 25;
/** Doubled marks, a stressed word in capitals, or four such words in a row. */
const SHOUTING = anyRegex([
  /[!?]{2}/,
  /\b(?:NOT?|DON['’]?T|NEVER|WHY|STOP|STILL|ONLY|DID|SAME|AGAIN)\b/,
  /\b[A-ZА-Я]{2,}(?: [A-ZА-Я]{2,}){3}/,
]);

export function cuesIn(turn: Turn, userPack?: Lexicon): { cues: Cue[]; passage: SearchedProse } {
  const { prose, hasError, hasOutput } = splitTurn(turn.text);
  const passage = toPassage(prose, userPack);
  const opening = passage.folded.slice(0, OPENING_CHARS);
  const wordings = (Object.keys(WORDINGS) as Wording[]).filter((wording) => {
    const part = STRONG_ANYWHERE.includes(wording) ? passage.folded : opening;
    return passage.has(wording, part) && (!FAULTS.includes(wording) || isStated(wording, part, passage));
  });
  const [lead = ''] = opening.slice(0, LEAD_CHARS).split(SENTENCE_END, 1);
  const reply = turn.previousReply ?? '';
  const circumstances: Record<Circumstance, boolean | undefined> = {
    pasted_error: hasError,
    pasted_output: hasOutput,
    repeated_paste: turn.repeatsPaste,
    image: turn.text.slice(0, OPENING_CHARS).includes('[Image'),
    shouting: SHOUTING.test(prose.slice(0, OPENING_CHARS)),
    terse: turn.text.length < TERSE_CHARS,
    lengthy: prose.length > OPENING_CHARS,
    asks: /\?(?:\s|$)/.test(opening),
    complains_first: wordings.some((wording) => isComplaint(wording) && passage.has(wording, lead)),
    after_interrupt: turn.afterInterrupt,
    after_denial: turn.afterDenial,
    after_success_claim: claimsSuccess(reply, userPack),
    after_question: /[?？]/.test(reply.slice(-QUESTION_CHARS)),
  };
  const present = (Object.keys(circumstances) as Circumstance[]).filter((name) => circumstances[name]);
  // "No thanks" answers an offer.
  const meant = wordings.includes('decline') ? wordings.filter((wording) => wording !== 'rejection') : wordings;
  return { cues: [...meant, ...present], passage };
}

function isComplaint(wording: Wording): boolean {
  return WORDINGS[wording] !== undefined && !ALSO_IN_TASKS.includes(wording);
}

/** "Make sure that nothing is missing" names a fault, and reports none. */
function isStated(fault: Wording, part: string, passage: SearchedProse): boolean {
  return part.split(CLAUSE_END).some((clause) => passage.has(fault, clause) && !passage.has('hypothetical', clause));
}

function claimsSuccess(reply: string, userPack: Lexicon | undefined): boolean {
  const ends = reply.length > 2 * REPLY_CHARS ? `${reply.slice(0, REPLY_CHARS)}\n${reply.slice(-REPLY_CHARS)}` : reply;
  return toPassage(ends, userPack).has('success_claim');
}
