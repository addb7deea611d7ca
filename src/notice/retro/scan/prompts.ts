import { safeQuote } from '../../../syntax/secrets.js';
import { truncate } from '../../../syntax/text.js';
import type { Signals, Turn } from '../signals/index.js';
import { ownWords, sentencesOf, splitTurn } from '../signals/prose.js';
import type { Dated, Phrase, PromptMoment } from './moments.js';

/** Past this, a prompt is a task or a paste, and no instruction that could be written down once. */
const INSTRUCTION_CHARS = 600;
/** A prompt as short as this that dictates a rule is quoted whole. */
const WHOLE_RULE_CHARS = 160;
/** A rule with no more content words than this needs the sentence before it: "Never do that again." */
const RULE_TERMS = 2;

export interface Reader {
  signals: Signals;
  /** How much of each text is kept. */
  quoteChars: number;
}

export function readPrompt({ signals, quoteChars }: Reader, { key, time }: Dated, turn: Turn): PromptMoment {
  const { correction, ruleRequest, repetition, nudge, goAhead } = signals.readTurn(turn);
  const instructs = !nudge && !goAhead && turn.text.length <= INSTRUCTION_CHARS;

  const phrase = (masked: string, withTerms = true): Phrase => ({
    text: truncate(masked, quoteChars),
    terms: withTerms ? signals.termsOf(masked.replaceAll('[masked]', '')).join(' ') : '',
  });
  const whole = safeQuote(turn.text, Math.max(quoteChars, INSTRUCTION_CHARS));
  const own = ownWords(turn.text);
  const rule = ruleRequest ? ruleIn(signals, own) : undefined;
  const sentences = instructs ? sentencesOf(whole) : [];
  const closing = sentences.length > 1 ? sentences.at(-1) : undefined;
  const { text } = phrase(whole, false);
  const { terms } = phrase(
    own === turn.text ? whole : safeQuote(own, INSTRUCTION_CHARS),
    instructs || correction !== undefined,
  );
  return {
    kind: 'prompt',
    key,
    time,
    text,
    terms,
    correction,
    repetition: repetition || undefined,
    afterInterrupt: turn.afterInterrupt || undefined,
    rule: rule ? phrase(rule) : undefined,
    opens: turn.isFirst || undefined,
    hasPaste: (own !== turn.text && splitTurn(turn.text).hasOutput) || undefined,
    nudge: (nudge && !turn.isFirst) || undefined,
    instructs: instructs || undefined,
    closing: closing ? phrase(closing) : undefined,
  };
}

/** The words that state the rule, as they were typed. */
function ruleIn(signals: Signals, own: string): string | undefined {
  const text = safeQuote(own, own.length);
  const isRule = (words: string): boolean => signals.readTurn({ text: words }).ruleRequest;
  if (!isRule(text)) return undefined;
  if (text.length <= WHOLE_RULE_CHARS) return text;
  const sentences = sentencesOf(text);
  const index = sentences.findIndex(isRule);
  const sentence = sentences[index];
  if (sentence === undefined) return text.length <= INSTRUCTION_CHARS ? text : undefined;
  if (signals.termsOf(sentence).length > RULE_TERMS) return sentence;
  const [first = sentence, last = sentence] = index > 0 ? [sentences[index - 1], sentence] : [sentence, sentences[1]];
  const start = text.indexOf(first);
  return text.slice(start, text.indexOf(last, start) + last.length);
}
