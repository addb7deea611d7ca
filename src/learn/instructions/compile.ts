import { messageOf, ScarsError } from '../../errors.js';
import type { Level } from '../../scar/types.js';
import type { ScarSource } from '../../scar/write.js';
import { oneLine, stripEscapes } from '../../syntax/text.js';
import { findConventions } from './checks/conventions.js';
import { checksFromBan } from './checks/from-ban.js';
import { findGates } from './checks/gates.js';
import { findRequirements } from './checks/requirements.js';
import type { PlacedInstruction } from './checks/scope.js';
import type { InstructionFile } from './files/discover.js';
import { statementsIn } from './files/statements.js';
import { findBans } from './grammar/bans.js';
import { completeItem } from './grammar/lead-in.js';
import { toPassage } from './grammar/passage.js';
import { quoteOf } from './quote.js';
import { type Check, type CheckOrReason, type RuleContext, Unchecked } from './rule.js';
import { surveyOf } from './survey.js';

interface CompiledInstruction {
  /** Drafts, complete but for their evidence. */
  rules: ScarSource[];
  /** Why there is no rule. Undefined when there is one, and when the text does not sound like an instruction. */
  declined?: string;
}

export type CompiledStatement = CompiledInstruction & { text: string; line: number };

/** Longer text is an explanation, and its end is not read. */
const MOST_CHARS = 1500;
/** The agent reads the quote each time that the scar fires. */
const QUOTE_CHARS = 400;
const SOUNDS_BINDING = /\b(?:never|always|must|do not|don't|avoid|forbidden|prefer)\b/i;
const OFFERS_A_WAY = /\b(?:instead|prefer|always|regenerate)\b|→|(?:^|[.;,:—-] )(?:use|run)\b/i;

/** For each instruction file, its statements. `paths` are the project's files. */
export function compileFiles(files: readonly InstructionFile[], paths: readonly string[]): CompiledStatement[][] {
  const survey = surveyOf(paths);
  return files.map(({ markdown, folder, globs }) =>
    statementsIn(markdown).map(({ text, line, headings, leadIn }, at, all) => ({
      text,
      line,
      ...compileRule(withException(text, all[at + 1]?.text), { survey, folder, globs, headings, leadIn }),
    })),
  );
}

/** An exception often has a line of its own, under its rule. */
function withException(text: string, next = ''): string {
  return /^(?:the )?(?:only |one )?except(?:ions?)?\b/i.test(next) ? `${text.replace(/[.:]$/, '')}. ${next}` : text;
}

/** Compiles one instruction, such as a list item or a rule that a person dictated, into checks. */
export function compileRule(text: string, context: RuleContext = {}): CompiledInstruction {
  const item = oneLine(stripEscapes(text.slice(0, MOST_CHARS))).replace(/\*\*(?=[\w`])([^*]+)\*\*/g, '$1');
  const instruction = completeItem(item, context.leadIn ?? '', context.headings?.at(-1));
  const setting = { passage: toPassage(instruction), context };
  const outcomes = outcomesOf(setting);
  const checks = outcomes.filter((outcome): outcome is Check => !(outcome instanceof Unchecked));
  const distinct = new Map(checks.map((check) => [JSON.stringify([check.match, check.fields]), check]));
  if (distinct.size > 0) return { rules: [...distinct.values()].map((check) => toRule(check, instruction)) };
  const reason = outcomes.find((outcome) => outcome instanceof Unchecked)?.reason;
  const isBinding = SOUNDS_BINDING.test(setting.passage.sentences.join(' '));
  const unread =
    setting.passage.terms.length > 0
      ? 'It is not worded as a plain ban on, or demand for, what it names.'
      : 'It names no command, path or code that a check could decide on.';
  const declined = reason ?? (isBinding ? unread : undefined);
  return { rules: [], ...(declined && { declined }) };
}

function outcomesOf(setting: PlacedInstruction): CheckOrReason[] {
  const { sentences } = setting.passage;
  try {
    const bans = findBans(setting.passage).flatMap((ban) =>
      ban instanceof Unchecked ? ban : checksFromBan(ban, setting),
    );
    // An instruction that names what it forbids has said all that it means to.
    const implied = bans.length > 0 ? [] : sentences.flatMap((sentence) => findRequirements(sentence, setting));
    return [
      ...bans,
      ...implied,
      ...sentences.flatMap((sentence) => [...findGates(sentence, setting), ...findConventions(sentence, setting)]),
    ];
  } catch (error) {
    // A glob that is past the limits.
    if (error instanceof ScarsError) return [new Unchecked(messageOf(error))];
    throw error;
  }
}

function toRule(check: Check, instruction: string): ScarSource {
  const { title, match, fields, bad, good, advice } = check;
  const { if: when, unless, ...scope } = fields ?? {};
  const conditions = { ...(when && { if: when }), ...(unless && { unless }) };
  const quote = quoteOf(instruction, title, QUOTE_CHARS).replace(/[\s.:;,]*$/, '.');
  const isSaid = OFFERS_A_WAY.test(instruction) && !check.needsConsent && !fields?.unless;
  return {
    title,
    message: `The rule here: ${quote}${advice && !isSaid ? ` ${advice}` : ''}`,
    frontMatter: { level: levelOf(check), ...scope, match: match.length > 1 ? match : match[0], ...conditions },
    examples: [
      ...bad.map((block) => ({ ...block, expect: 'bad' as const })),
      ...good.map((block) => ({ ...block, expect: 'good' as const })),
    ],
  };
}

function levelOf({ kind, firm, needsConsent }: Check): Level {
  if (needsConsent) return 'ask';
  return kind === 'action' && firm ? 'block' : 'warn';
}
