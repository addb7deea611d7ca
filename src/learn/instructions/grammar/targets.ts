import { ATTRIBUTIONS, HABITS } from '../checks/habits.js';
import { idioms } from '../checks/idioms.js';
import { type Passage, termsIn } from './passage.js';
import { type Cursor, phrases, re } from './pattern.js';
import { TERM_LIST } from './qualifiers.js';

const VERBS = {
  run: re`run(?:ning)?|execut(?:e|ing)|invok(?:e|ing)|launch(?:ing)?|start(?:ing)?|issue|type`,
  use: phrases('verb-use'),
  call: re`call(?:ing)?|instantiat(?:e|ing)`,
  import: re`import(?:ing)?(?: (?:anything |directly )?from)?|depend(?:ing)? on|requir(?:e|ing)`,
  edit: re`(?:hand-?)?${phrases('verb-edit')}`,
  create: re`creat(?:e|ing)|add(?:ing)?|(?:re-?)?introduc(?:e|ing)|writ(?:e|ing)|generat(?:e|ing)|append|mention`,
  delete: re`delet(?:e|ing)|remov(?:e|ing)|renam(?:e|ing)|mov(?:e|ing)`,
  read: re`read(?:ing)?|open(?:ing)?|access(?:ing)?|view(?:ing)?`,
  commit: re`commit(?:ting)?|check(?:ing)? in|stag(?:e|ing)|push(?:ing)?`,
};
export type Verb = keyof typeof VERBS;

/** Something that a sentence forbids: a piece of code, or the name of a habit or an idiom. */
export interface Target {
  /** Empty after "no" or "avoid". */
  verbs: Verb[];
  term?: string;
  phrase?: string;
  /** The noun beside it: "library", "flag", "files". */
  noun: string;
}

const ANY_VERB = Object.values(VERBS)
  .map(({ source }) => source)
  .join('|');
const ADVERB = re`^(?:${phrases('before-verb')} )+`;
const VERB_LIST = re`^${ANY_VERB}(?:(?:,? or |,? and |, | ?/ ?)(?:manually |directly )?${ANY_VERB})*(?![\w-]):?`;
const CONTENTS_OF = re`(?:the |any |all )?(?:(?:auto-?)?generated |vendored |existing |new |source )?
  ${phrases('contents')}(?: directly| manually| by hand)? ${phrases('contents-of')}`;
const FILLER = re`^(?:(?:${CONTENTS_OF}|${phrases('fillers')})(?![\w-]):? ?)+`;
const NOUN = re`^(?:(?:type|debug|config|lock|barrel) )?${phrases('nouns')}(?![\w-])`;
const NEW_CLAUSE = re` (?:that|it|they|we|you)\b(?! \w+s\b)| ?§ (?:is|are|instead|only|will|does|has|handles)\b`;
const SEPARATOR = re`^(?:,? ?(?:and/or|or|nor|and)\b|,(?!${NEW_CLAUSE})|/)`;
/** In "`a` instead of `b`, and `c` instead of `d`", `c` is not forbidden. */
const NEXT_PAIR = re`^(?:instead of|rather than|over|\(?not) `;
/** A remark in brackets that makes no exception. */
const ASIDE = re`^\((?!outside\b|[^()]*\b${phrases('exceptions')}(?!\w))[^()]*\)`;
const SUCH_AS = re`\(?(?:such as|like|including) |(?:\(|: ?)(?=§)`;
const EXAMPLES_END = re`(?:,? (?:etc|\.\.\.|…))?(?:\)|(?= *(?:$|[,;—]|\w)))`;
const EXAMPLES = re`^((?:[\w'-]+ ){0,5}?[\w-]+),? ${SUCH_AS}(${TERM_LIST})${EXAMPLES_END}`;
const CONCRETE = re`\b${phrases('concrete-nouns')}$`;
const UNKNOWN = re`^(?:(?!${phrases('ends-object')}\b)[\w§'"-]+ ?)+`;
/** An object that points back at what the line is about, or none. */
const BACK_REFERENCE = re`^(?:(?:(?:any )?files|anything) (?:(?:in )?there|in (?:it|them|th(?:is|at) (?:folder|directory)))\b|
  (?:it|them|this|these|those)(?: (?:files?|folders?|director(?:y|ies)|command))?\b(?! \w+s\b)
  |(?=$|[;,—)]|directly|manually|by hand))`;
const HABIT_PHRASES = [...ATTRIBUTIONS, ...HABITS].map(({ name }) => ({ name, prose: re`^${phrases(name)}(?![\w-])` }));

export interface Targets {
  targets: Target[];
  /** Some item of the list was not understood. */
  hasUnknown: boolean;
  /** The verbs of a ban that names nothing, as in "`dist/` is generated: do not edit". */
  verbsWithoutObject: Verb[];
}

/** Reads the list that follows "never". After "no" or "avoid", which need no verb, `initialVerbs` is empty. */
export function takeTargets(cursor: Cursor, passage: Passage, initialVerbs: Verb[] | undefined): Targets {
  const found: Targets = { targets: [], hasUnknown: false, verbsWithoutObject: [] };
  let verbs = initialVerbs;
  for (let isFirst = true; isFirst || cursor.rest !== ''; isFirst = false) {
    const before = cursor.rest;
    const separator = isFirst ? '' : cursor.take(SEPARATOR)?.[0];
    if (separator === undefined) break;
    cursor.take(ADVERB);
    const item = takeItem(cursor, passage, verbs);
    // After a bare comma or "and", a verb starts the advice: "no `var`, use `let`".
    const startsAdvice = item?.hasVerb
      ? isAdvice(separator, before)
      : !/or/i.test(separator) && NEXT_PAIR.test(cursor.rest);
    // "Do not run `a` and assume that it passed" forbids only the two together.
    const isSecondHalf = item?.isUnknown && separator === 'and' && verbs?.includes('run');
    if (!isFirst && (!item || startsAdvice || isSecondHalf)) {
      cursor.rest = before;
      break;
    }
    if (!item) break;
    // In "`a`/`b` findings", the names only describe the noun.
    if (item.isUnknown && separator === '/' && found.targets.at(-1)?.term)
      return { targets: [], hasUnknown: true, verbsWithoutObject: [] };
    verbs = item.verbs;
    found.targets.push(...item.targets);
    if (item.isUnknown) found.hasUnknown = true;
    else if (item.targets.length === 0) found.verbsWithoutObject = item.verbs ?? [];
  }
  return found;
}

function isAdvice(separator: string, text: string): boolean {
  if (/or/i.test(separator)) return false;
  const [clause = ''] = text.split(/[;—]/);
  return /^\W*(?:and )?use\b/i.test(clause) || !/,? or (?!§)/i.test(clause);
}

interface Item {
  /** Undefined once the list is governed by a verb that is not known, such as "assume". */
  verbs: Verb[] | undefined;
  hasVerb: boolean;
  targets: Target[];
  isUnknown?: boolean;
}

function takeItem(cursor: Cursor, passage: Passage, inherited: Verb[] | undefined): Item | undefined {
  const start = cursor.rest;
  const written = cursor.take(VERB_LIST)?.[0];
  const hasVerb = written !== undefined;
  const verbs = hasVerb ? verbsIn(written) : inherited;
  const afterVerb = cursor.rest;
  const named = verbs && takeNamed(cursor, passage, verbs);
  if (named) return { verbs, hasVerb, targets: named };
  cursor.rest = start;
  const phrase = takePhrase(cursor);
  if (phrase) return { verbs: inherited, hasVerb: false, targets: [{ verbs: verbs ?? [], phrase, noun: '' }] };
  cursor.rest = afterVerb;
  if (hasVerb && cursor.take(BACK_REFERENCE)) return { verbs, hasVerb, targets: [] };
  const unknown = cursor.take(UNKNOWN)?.[0];
  if (unknown === undefined) return undefined;
  cursor.take(ASIDE);
  // "Avoid wrapping `a` or `b`" forbids neither.
  return { verbs: /§|^\w+ing\b/.test(unknown) ? undefined : verbs, hasVerb, targets: [], isUnknown: true };
}

function takeNamed(cursor: Cursor, passage: Passage, verbs: Verb[]): Target[] | undefined {
  const early = takePhrase(cursor, verbs);
  const filler = early ? '' : (cursor.take(FILLER)?.[0] ?? '');
  const phrase = early ?? takePhrase(cursor, verbs);
  if (phrase) return [{ verbs, phrase, noun: '' }];
  const term = cursor.take(/^§\d+(?!'s|-|\d)(?:s\b)?/)?.[0];
  const examples = term === undefined ? EXAMPLES.exec(cursor.rest) : undefined;
  if (examples && CONCRETE.test(examples[1] ?? '') && !/^\w+ing\b ./.test(examples[1] ?? '')) {
    cursor.take(EXAMPLES);
    // The name of one file that is yet to be made is only a sample.
    const terms = termsIn(examples[2] ?? '', passage).filter((each) => !verbs.includes('create') || each.includes('*'));
    return terms.map((each) => ({ verbs, term: each, noun: examples[1] ?? '' }));
  }
  if (term === undefined) return undefined;
  const noun = `${filler}${cursor.take(NOUN)?.[0] ?? ''}`;
  cursor.take(ASIDE);
  return termsIn(term, passage).map((each) => ({ verbs, term: each, noun }));
}

function takePhrase(cursor: Cursor, verbs: readonly Verb[] = []): string | undefined {
  // "Never remove TODO comments" is no ban on them.
  const isAboutKeeping = verbs.some((verb) => verb === 'delete' || verb === 'edit');
  const name = isAboutKeeping
    ? undefined
    : [...HABIT_PHRASES, ...idioms()].find(({ prose }) => cursor.take(prose))?.name;
  // "TODO comments" is the idiom, but in "push tags" the noun narrows the action.
  if (name && !HABITS.some((habit) => habit.name === name)) cursor.take(NOUN);
  if (name) cursor.take(ASIDE);
  return name;
}

export function verbsIn(written: string): Verb[] {
  return (Object.keys(VERBS) as Verb[]).filter((verb) => re`(?<![\w-])${VERBS[verb]}\b`.test(written));
}
