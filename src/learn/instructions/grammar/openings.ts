// The ways in which a sentence starts to forbid something.
import { phrases, re } from './pattern.js';
import { type Verb, verbsIn } from './targets.js';

export interface Opening {
  /** The words before it, which may hold a condition. */
  head: string;
  /** From the forbidden things on. */
  body: string;
  /** The verbs that the forbidden things take. Undefined when the body must bring its own. */
  verbs: Verb[] | undefined;
  firm: boolean;
  /** It has no verb of its own ("use `a`, not `b`"), so it forbids only where the head's advice applies. */
  isContrast?: boolean;
  /** It gives no order ("no `a`", "`a`, not `b`"), and so may only describe. */
  mayDescribe?: boolean;
  consent?: boolean;
  /** Who must not, when that is not the reader. */
  subject?: string | undefined;
}

const CLAUSE_START = re`(?<=^|[,;:(—→✗] ?|\b${phrases('before-order')} )`;
const NEGATIVE = re`${CLAUSE_START}(?:
  (${phrases('never')})\b:?
  |(avoid|refrain from|stop(?= \w+ing))\b:?
  |(no more|no|ban|leave out)(?= )
  |${phrases('forbidden-label')}:
  |✗(?! ?(?:never|do not|don't|no|avoid)\b):?) ?`;
const MODAL = re`(?<=^|[,;:—] ?)([^,;:—]{1,60}?) (?:must|should|may) (?:not|never) (?!be\b)`;
const READER = re`^(?:you|we|i|claude|(?:the |an? |ai |coding )*(?:agents?|assistants?|ai|contributors?|llms?))?$`;
const ASK_FIRST = re`\b(?:ask|check with|confirm|get (?:\w+ )?(?:approval|permission))\b[^,;—§]{0,30}? before (?:you )?`;
const ONLY_IF_ASKED = re`${CLAUSE_START}only (?=[^,;—]{1,60} (?:when|if|after) [^,;—]{0,30}\b(?:ask|request|told))`;
const CONTRAST = re`
  \b(?:instead of|rather than)\b ?
  |(?<=[,(—;] ?|\b(?:and|but) |§ )not (?!only|just|to\b)
  |(?<=\b(?:prefer|favou?r|use)\b[^;—]{1,80})\bover `;
/** "`tox` is forbidden", "`gen/` must not be edited". */
const PREDICATE = re`(?<=^|[;:—] ?)([^;:—]{1,120}?) (?:
  (?:is|are) (?:strictly )?${phrases('forbidden-state')}\b
  |(?:must|should) (?:not|never) be (?:manually |hand-)?(?:edited|modified))`;

const ORDERS = re`(?:^|[,;:—(✓] ?|\b(?:always|must|should|we|please|only) )${phrases('orders')}\b`;
/** "Package manager: `pnpm`, not `npm`" and "this project uses `uv`, not `pip`" are orders too. */
const STATES_CHOICE = re`(?:^|: |\b(?:project|repo(?:sitory)?) uses |\bpackage manager is )§(?: only)?[ ,(—]*$|\bcomes? from §`;
/** "It runs offline, no `curl`" describes what is, and orders nothing. */
const DESCRIBES = re`\b(?:has|have|needs?|requires?|there (?:is|are)|it|runs|works)\b[^;:—]*$`;
/** After more text than this, "no" is part of an explanation. */
const MOST_CHARS_BEFORE_NO = 100;
const UNSURE = re`\b(?:consider|may want|might|could|feel free|no need|such as|examples?)\b[^;—]*$`;

export function findOpenings(sentence: string): Opening[] {
  if (sentence.endsWith('?')) return [];
  return [negatives, modals, requests, contrasts, predicates]
    .flatMap((find) => find(sentence))
    .filter(({ head }) => !UNSURE.test(head.replace(/\([^()]*\)/g, '')));
}

function all(pattern: RegExp, sentence: string): RegExpExecArray[] {
  return [...sentence.matchAll(new RegExp(pattern, 'gi'))];
}

function around(match: RegExpExecArray): { head: string; body: string } {
  return { head: match.input.slice(0, match.index), body: match.input.slice(match.index + match[0].length) };
}

function negatives(sentence: string): Opening[] {
  return all(NEGATIVE, sentence).flatMap((match): Opening[] => {
    const [written, never, avoid, no] = match;
    const { head, body } = around(match);
    // "The reply holds `a` and never `b`" goes on with its own subject.
    if (/\b(?:and|but) $/i.test(head) && !ORDERS.test(head) && !/^(?:do not|don't)/i.test(written)) return [];
    if (no && (DESCRIBES.test(head) || head.length > MOST_CHARS_BEFORE_NO)) return [];
    const firm = !avoid && !/(?:generally|try to) $/i.test(head);
    if (!never || written.includes(':')) return [{ head, body, verbs: [], firm, mayDescribe: Boolean(no) }];
    const startsWithName = /^(?:(?:bare|plain|raw|the|a) )?§/i.test(body);
    const isContrast = /[,—(] ?$/.test(head) && (startsWithName || verbsIn(body.replace(/ .*/, '')).length === 0);
    return [{ head, body, verbs: startsWithName || isContrast ? verbsOfAdvice(head) : undefined, firm, isContrast }];
  });
}

/** "Edit `a`, never `b`" carries its verb over. */
function verbsOfAdvice(head: string): Verb[] {
  return verbsIn(/(?:^|[;:—] ?|\balways )(run|edit|import|call|use)\b[^;:]*$/i.exec(head)?.[1] ?? '');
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
    const clause = head.split(';').at(-1) ?? '';
    // In "never use `a` instead of `b`", `b` is the right one.
    if (NEGATIVE.test(clause) && !/[—:,] ?(?:use|prefer|always)\b/i.test(clause)) return [];
    const adviceFollows = clause === '' && /^[^,]*, (?:use|run|call|prefer)\b/i.test(body);
    const mayDescribe = !adviceFollows && !ORDERS.test(clause);
    if (mayDescribe && !STATES_CHOICE.test(clause)) return [];
    const firm = !/\b(?:prefer|favou?r)/i.test(clause);
    return [{ head, body, verbs: verbsOfAdvice(clause), firm, isContrast: true, mayDescribe }];
  });
}

function predicates(sentence: string): Opening[] {
  const match = PREDICATE.exec(sentence);
  if (!match) return [];
  const { head, body } = around(match);
  const verbs: Verb[] = /(?:limits|read-only|edited|modified)$/i.test(match[0]) ? ['edit'] : [];
  return [{ head, body: `${match[1]?.trim()}${body}`, verbs, firm: true }];
}
