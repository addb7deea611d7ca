import { anyOf } from '../../../syntax/regex/word-list.js';
import { cuesIn, type Turn } from './cues.js';
import type { Lexicon } from './lexicon.js';
import { type SearchedProse, toPassage } from './passage.js';
import { sentencesOf } from './prose.js';
import { type Correction, correctionFrom } from './score.js';
import { termsOf } from './terms.js';

export interface TurnSignals {
  correction?: Correction;
  /** It dictates a standing rule: "from now on ...". */
  ruleRequest: boolean;
  /** It is a correction that says it was made before: "I told you ...". */
  repetition: boolean;
  /** It only prods the agent: "continue". */
  nudge: boolean;
  /** It only consents or asks for a routine step: "yes, commit this". */
  goAhead: boolean;
}

export interface Signals {
  readTurn(turn: Turn): TurnSignals;
  /** The sentence in which the agent admits a mistake. */
  admissionIn(reply: string): string | undefined;
  termsOf(text: string): string[];
}

/** An agent admits a mistake near the start of its reply, so no more is searched. */
const ADMISSION_CHARS = 500;
/** A longer turn says more than "go on" or "yes". */
const GO_AHEAD_CHARS = 120;
const CONJUNCTIONS = ['and then', 'and', 'then', 'и', 'y', 'e', 'et', 'puis', 'und'];
const CLAUSE_END = new RegExp(`[,;!\\n。、+&]|\\.(?!\\w)| - | ${anyOf(CONJUNCTIONS)} `);

/** The hook calls this by itself, and so loads nothing that reads a user's pack. */
export function signalsWith(userPack?: Lexicon): Signals {
  return {
    readTurn: (turn) => readTurn(turn, userPack),
    admissionIn: (reply) => admissionIn(reply, userPack),
    termsOf: (text) => termsOf(text, userPack),
  };
}

function readTurn(turn: Turn, userPack: Lexicon | undefined): TurnSignals {
  const { cues, passage } = cuesIn(turn, userPack);
  const isShort = turn.text.length <= GO_AHEAD_CHARS;
  const nudge = isShort && passage.has('nudge');
  const goAhead = isShort && !nudge && isGoAhead(passage);
  const correction = nudge || goAhead ? undefined : correctionFrom(cues, turn.isFirst ?? false);
  const repetition = correction !== undefined && passage.has('repetition');
  return { ...(correction && { correction }), ruleRequest: passage.has('rule_request'), repetition, nudge, goAhead };
}

/** Every clause must be mere consent: "yes, but use pnpm" says more. */
function isGoAhead(passage: SearchedProse): boolean {
  const clauses = passage.folded.split(CLAUSE_END);
  const said = clauses.map((clause) => clause.trim()).filter(Boolean);
  return said.length > 0 && said.every((clause) => passage.has('continuation', clause) || passage.has('nudge', clause));
}

function admissionIn(reply: string, userPack: Lexicon | undefined): string | undefined {
  const opening = reply.slice(0, ADMISSION_CHARS);
  if (!toPassage(opening, userPack).has('admission')) return undefined;
  return sentencesOf(opening).find((sentence) => toPassage(sentence, userPack).has('admission'));
}
