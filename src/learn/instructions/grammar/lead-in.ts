// A list item is read as the end of the sentence that its lead-in or heading begins.
import { phrases, re } from './pattern.js';

const DECORATION = /^[^\p{L}❌🚫⛔`]+|[\s:：.!]+$/gu;
const NEGATIVE = re`never|do not|don'?ts?|must not|should not|avoid`;
const BOTH_WAYS = re`
  \bdo'?s\b
  |\bdo (?:and|&|/|vs) ?
  |\bdo/
  |\b(?:always|good|allowed|required|preferred|patterns) ?(?:and|&|/|vs)
  |(?:and|&|/|vs\.?) ?(?:always|good|allowed|do$)`;
const ADDRESS = re`(?:^|[.,:] |\b(?:you|agents?|claude|we|please) )(?:must |should )?`;
const VERBS = re`(?: (?:ever|manually|directly))?(?: [\w-]+(?:(?:,| or| and) [\w-]+){0,2})??`;
const THESE = re` (?:any of )?(?:these|those|this|the following)(?: [\w-]+){0,2}?`;
const NARROWING = re`(?: (?:directly|manually|by hand|ever))?(?: (?:without|unless|in) [^:]{1,60})?`;
/** "Never run these without asking:". */
const UNFINISHED = re`${ADDRESS}(${NEGATIVE})(${VERBS})${THESE}?(${NARROWING})(?: \([^)]*\))?$`;
const FORBIDDING = re`\b${phrases('forbidding-headings')}\b|^[❌🚫⛔]+.{0,2}(?:bad|wrong|incorrect|no)?$`;
const PROTECTING = re`
  \b(?:protected|read-?only|off[- ]limits|(?:auto-?)?generated) (?:files|paths|folders|directories|areas|code)\b
  |^off[- ]limits$
  |\bnot to (?:edit|touch|modify)
  |\b(?:never|not) be (?:edited|modified|touched|changed)`;
const ASKING = re`\bask(?: \w+){0,2} (?:first|before)\b|\b(?:requires?|needs?) (?:\w+ )?(?:approval|confirmation|permission)\b`;
const GATE = re`\b(?:before (?:\w+ ){0,3}(?:commit|push|pr\b|pull request)|pre-?(?:commit|push|pr) check)`;
const CONDITIONAL = re`^(?:when|if|during|while)\b`;

const EXPLAINS = re`^(?:these|they)\b(?!.*\b(?:use|instead|safe|fine|ok|allowed|never|not|exceptions?|alternatives?)\b)`;
const HAS_OWN_FORCE = re`^\W*(?:${NEGATIVE}|no|always|prefer|instead|only|must)\b|^[✅✓✔❌🚫⛔]`;
const RECOMMENDS = re`^(?:use|run|call|keep|import|write)\b`;

/** `item` as a whole instruction. A lead-in that only explains ("These can lose work:") leaves the heading in force. */
export function completeItem(item: string, leadIn: string, heading = ''): string {
  const introduction = EXPLAINS.test(leadIn) && FORBIDDING.test(heading) ? heading : leadIn;
  const lead = introduction.replace(DECORATION, '');
  if (GATE.test(lead) && !HAS_OWN_FORCE.test(item.replace(/^always /i, ''))) return completeGate(item, lead);
  if (CONDITIONAL.test(lead) && /[:：]\s*$/.test(introduction) && !UNFINISHED.test(lead)) return `${lead}, ${item}`;
  if (HAS_OWN_FORCE.test(item) || BOTH_WAYS.test(lead)) return item;
  const [unfinished, negative = '', verb = '', qualifier = ''] =
    UNFINISHED.exec(lead.replace(/^[❌🚫⛔]\W*/u, '')) ?? [];
  if (unfinished !== undefined && !CONDITIONAL.test(lead)) {
    if (/avoid/i.test(negative) && RECOMMENDS.test(item)) return item;
    const opening = /avoid/i.test(negative) ? 'Avoid' : 'Never';
    return qualify(`${opening}${verb.replace(/^ (?:do|these|this)$/i, '') || ':'} ${item}`, qualifier);
  }
  if (ASKING.test(lead)) return `Ask before ${item}`;
  if (PROTECTING.test(lead) && !RECOMMENDS.test(item) && !/\b(?:never|not|don't)\b/i.test(item))
    return `Never edit ${item}`;
  if (!FORBIDDING.test(lead) || RECOMMENDS.test(item) || CONDITIONAL.test(lead)) return item;
  const opening = /anti-?pattern|avoid/i.test(lead) ? 'Avoid' : 'Never';
  return qualify(`${opening}: ${item}`, / (?:in|inside|without|unless) [^:]+$/i.exec(lead)?.[0] ?? '');
}

function qualify(sentence: string, qualifier: string): string {
  const narrowing = qualifier.replace(/^ (?:directly|manually|by hand|ever)/i, '').trim();
  return narrowing ? `${narrowing}, ${sentence}` : sentence;
}

function completeGate(item: string, lead: string): string {
  const moment = /\bcommit/i.test(lead) ? 'committing' : /\bpush/i.test(lead) ? 'pushing' : 'opening a PR';
  if (GATE.test(item) || /\b(?:never|not|don't|if|when|optional\w*)\b/i.test(lead)) return item;
  const step = item.replace(/^(?:[\w -]{1,25}: )?(?=`)/, 'run ');
  return `Before ${moment}, ${/\b(?:always|must|required|mandatory)\b/i.test(lead) ? 'always ' : ''}${step}`;
}
