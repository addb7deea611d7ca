// The ways in which a sentence starts to forbid something.
import { phrases, re } from './pattern.js';
import { TERM_LIST } from './qualifiers.js';
import { type Verb, verbsIn } from './targets.js';

export interface Opening {
  /** The words before it, which may hold a condition. */
  head: string;
  /** From the forbidden things on. */
  body: string;
  /** Undefined when a verb must follow. */
  verbs: Verb[] | undefined;
  firm: boolean;
  consent?: boolean;
  /** Who must not, when that is not the reader. */
  subject?: string | undefined;
}

const CLAUSE_START = re`(?<=^|[,;:(—→|✗] ?|\b${phrases('before-order')} )`;
const READER = re`^(?:you|we|i|claude|(?:the |an? |ai |coding )*(?:agents?|assistants?|ai|contributors?|llms?))?$`;

const NEGATIVE = re`${CLAUSE_START}(?:
  (${phrases('never')})\b:?
  |(avoid|refrain from|stay away from|stop(?= \w+ing))\b:?
  |(no more|no|zero|leave out|omit|ban)(?= )
  |${phrases('forbidden-label')}(?::| —|(?= §))
  |✗(?! ?(?:never|do not|don't|no|avoid)\b):?) ?`;
const MODAL = re`(?<=^|[,;:—] ?)([^,;:—]{1,60}?) ${phrases('must-not')} (?!be\b)`;
const ASK_FIRST = re`\b(?:ask|check with|confirm|get (?:\w+ )?(?:approval|permission|confirmation))\b[^,;—§]{0,30}? before (?:you )?`;
const ONLY_IF_ASKED = re`${CLAUSE_START}only (?=[^,;—]{1,60} (?:when|if|after) [^,;—]{0,30}\b(?:ask|request|instruct|told|tell))`;
const CONTRAST = re`
  \b(?:instead of|rather than|in place of)\b ?
  |(?<=[,(—;] ?|\b(?:and|but) |§ )not (?!only|just|to\b)
  |(?<=\b(?:prefer(?:red)?|favou?r|use|choose)\b[^;—]{1,80})\bover `;
const FORBIDDEN_STATE = re`(?:both |all )?(?:strictly |absolutely )?(?:${phrases('forbidden-state')}|(discouraged))\b`;
const MUST_NOT_BE = re`(?:(?:must|should|may) (?:not|never)|(?:is|are) (?:not|never) to) be (?:(?:manually|directly) )?`;
const PARTICIPLE = re`(?:hand-)?\w+(?:ed|run)|run`;
const PREDICATE = re`(?<=^|[;:—] ?)([^;:—]{1,120}?) (?:(?:is|are) ${FORBIDDEN_STATE}|${MUST_NOT_BE}(${PARTICIPLE})\b)`;
const ITEM_PREDICATE = re`^(${TERM_LIST}) ?[—:(|][^;]{0,80}?(?<=[—:(|,] ?|\b(?:is|are) )${FORBIDDEN_STATE}`;

const ORDERS = re`(?:^|[,;:—(✓] ?|\b(?:always|must|should|we|please|only) )${phrases('orders')}\b`;
/** "Uses" and "via" are as common in descriptions, whose clauses run longer than this. */
const SHORT_CLAUSE = 70;
/** In an explanation, a "no" that follows more text than this describes. */
const SHORT_HEAD = 25;
const PRESCRIBES = re`\b${phrases('prescribes')}\b|^(?:[\w -]{1,30}: )?§(?: only)?[ ,(—]*$`;
const DESCRIBES = re`\b(?:returns?|means|runs|calls|is called|is named|lives?|throws|takes|expects|accepts)\b`;
/** "Add the suffix (e.g. `PlusIcon`, not `Plus`)" is about more than that name. */
const ILLUSTRATES = re`\(such as [^)]*$|^(?:examples?:|such as )`;
const UNSURE = re`\b(?:consider|may want|might|could|feel free|no need|not (?:necessary|required)|it'?s (?:fine|ok))\b`;

function all(pattern: RegExp, sentence: string): RegExpExecArray[] {
  return [...sentence.matchAll(new RegExp(pattern, 'gi'))];
}

function around(match: RegExpExecArray): { head: string; body: string } {
  return { head: match.input.slice(0, match.index), body: match.input.slice(match.index + match[0].length) };
}

/** In a long explanation, "no" and "not" in mid-sentence describe, so there only an order counts. */
export function findOpenings(sentence: string, isExplanation: boolean): Opening[] {
  if (sentence.endsWith('?')) return [];
  const openings = [negatives, modals, requests, contrasts, predicates].flatMap((find) => find(sentence));
  const isOrder = ({ head, verbs }: Opening): boolean => !verbs || head.length < SHORT_HEAD || ORDERS.test(head);
  return openings.filter(
    (opening) => (!isExplanation || isOrder(opening)) && !UNSURE.test(opening.head.split(/[;—]/).at(-1) ?? ''),
  );
}

function negatives(sentence: string): Opening[] {
  return all(NEGATIVE, sentence).flatMap((match): Opening[] => {
    const [, imperative, soft, nominal] = match;
    const { head, body } = around(match);
    // "It runs offline (no `curl`)" and "the job checks out and never pushes" describe.
    const isAside =
      Boolean(nominal) &&
      head !== '' &&
      /\b(?:has|have|needs?|requires?|there (?:is|are)|it|runs|works)\b[^;:—]*$/i.test(head);
    if (isAside || (nominal && isInLabel(head, body))) return [];
    const takesVerb =
      imperative && !/^(?:(?:bare|plain|raw|the|a) )?§/i.test(body) && !/:/.test(match[0]) && !/[,—(] ?$/.test(head);
    const firm = !soft && !/(?:generally|try to) $/i.test(head);
    return [{ head, body, verbs: takesVerb ? undefined : inheritedVerbs(head, Boolean(imperative)), firm }];
  });
}

/** "Read actions (no `"use server"`): ..." names one kind of code among several. */
function isInLabel(head: string, body: string): boolean {
  return /^[^:(]+\([^)]*$/.test(head) && /^[^()]*\):/.test(body);
}

/** "Edit `a`, never `b`" carries its verb over. */
function inheritedVerbs(head: string, isElliptic: boolean): Verb[] {
  const verb = isElliptic ? /(?:^|[;:—] ?|\balways )(run|edit|import|call|use)\b[^;:]*$/i.exec(head)?.[1] : undefined;
  return verb ? verbsIn(verb) : [];
}

function modals(sentence: string): Opening[] {
  return all(MODAL, sentence).map((match) => {
    const subject = match[1]?.trim() ?? '';
    return { ...around(match), verbs: undefined, firm: true, subject: READER.test(subject) ? undefined : subject };
  });
}

function requests(sentence: string): Opening[] {
  const asking = all(ASK_FIRST, sentence)
    .map(around)
    .filter(({ head }) => !/\b(?:not|never|don't|without)\b[^;—]*$/i.test(head));
  const only = all(ONLY_IF_ASKED, sentence)
    .map(around)
    .map(({ head, body }) => ({ head, body: body.replace(/ (?:when|if|after) /i, ' unless ') }));
  return [...asking, ...only].map((parts) => ({ ...parts, verbs: [], firm: true, consent: true }));
}

function contrasts(sentence: string): Opening[] {
  return all(CONTRAST, sentence).flatMap((match): Opening[] => {
    const { head, body } = around(match);
    if (ILLUSTRATES.test(head)) return [];
    const clause = head.split(';').at(-1) ?? '';
    // In "never use `a` instead of `b`", `b` is the right one.
    if (NEGATIVE.test(clause.replace(/[—:].*[—:]/, '')) && !/[—:,] ?(?:use|prefer|always)\b/i.test(clause)) return [];
    const leads = /^\W*$/.test(clause) && /^[^,]*, (?:use|run|call|prefer)\b/i.test(body);
    const recommends = ORDERS.test(clause) || (clause.length < SHORT_CLAUSE && PRESCRIBES.test(clause));
    if (!leads && (!recommends || DESCRIBES.test(clause))) return [];
    const verbs = inheritedVerbs(clause, true);
    const general = /\b(?:use|prefer)/i.test(`${clause} ${body}`) ? 'use' : 'choose';
    return [{ head, body, verbs: verbs.length > 0 ? verbs : [general], firm: !/\b(?:prefer|favou?r)/i.test(clause) }];
  });
}

function predicates(sentence: string): Opening[] {
  const [match] = [...all(ITEM_PREDICATE, sentence), ...all(PREDICATE, sentence)];
  if (!match) return [];
  const [, things = '', soft, participle = ''] = match;
  const { head, body } = around(match);
  const stem = participle.replace(/ied$/i, 'y').replace(/tted$/i, 't').replace(/ed$/i, '');
  const verbs = /off[- ]limits|read-only/i.test(match[0]) ? verbsIn('edit') : verbsIn(`${stem} ${stem}e`);
  if (participle && verbs.length === 0) return [];
  const opener = /^ ?(?:in|inside|under|for|when|if)\b[^,]*,/i.exec(things)?.[0] ?? '';
  return [
    { head: `${head}${opener.trim()}`, body: `${things.slice(opener.length).trim()}${body}`, verbs, firm: !soft },
  ];
}
