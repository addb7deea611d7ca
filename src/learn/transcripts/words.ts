// Rules that the user dictated, and corrections that they had to repeat.

import { topicOf } from '../../notice/retro/cluster.js';
import type { RepeatedCorrection } from '../../notice/retro/corrections.js';
import { personalRuleFiles, projectRuleFiles, statementsIn } from '../../notice/retro/patterns/written-rules.js';
import { termsOf } from '../../notice/retro/signals/terms.js';
import type { Project } from '../../project/project.js';
import { listProjectFiles } from '../../project/tree.js';
import { checkoutFinder } from '../../prove/rewind/checkouts.js';
import type { ScarSource } from '../../scar/write.js';
import { dirname, isAbsolute, resolve, within } from '../../syntax/paths.js';
import { anyPhrase, either } from '../../syntax/phrases.js';
import { oneLine, plural, truncate } from '../../syntax/text.js';
import type { Draft } from '../draft.js';
import { compileRule } from '../instructions/compile.js';
import { surveyOf } from '../instructions/survey.js';
import type { Harvest } from '../source.js';
import { evidenceFrom } from './calls.js';

/** How many notes and instructions one run drafts: prose costs the agent's attention in every conversation. */
const MOST_PROSE = 5;
/** Anything longer is a task's description, and no rule. */
const LINE_CHARS = 240;
const TITLE_CHARS = 70;
/** A written rule that holds this share of a line's terms says it already. */
const SAME_TOPIC = 0.7;

/** A correction must say what to do. A complaint such as "it is still broken" does not. */
const GUIDANCE = anyPhrase(['use', "don'?t", 'do not', 'never', 'always', 'should', 'must', 'instead', 'stop', 'keep']);

/** Outside its conversation, nobody knows what "stop that" or "do it like this" means. */
const POINTING_WORDS = ['this', 'that', 'these', 'those', 'it', 'them', 'here', 'there', 'above', 'below', 'so'];
const NEEDS_CONTEXT = [
  new RegExp(`\\b${either(POINTING_WORDS)}\\s*(?:$|[.,!?]|again\\b|anymore\\b)`, 'i'),
  anyPhrase(['(?:do|like) (?:this|that)']),
  /\?$/,
];

const OPENERS = [
  'no',
  'yes',
  'ok(?:ay)?',
  'also',
  'and',
  'but',
  'please',
  'again',
  'remember',
  'keep in mind',
  'from now on',
  'going forward',
  'in (?:the )?future',
];
const LEAD_IN = new RegExp(`^(?:${either(OPENERS)}\\b[\\s,:.!-]*)+(?=\\w)`, 'i');

export function learnWords(lessons: readonly RepeatedCorrection[], project: Project): Harvest {
  const harvest: Harvest = { drafts: [], declined: [] };
  if (lessons.length === 0) return harvest;
  const checkoutOf = checkoutFinder(project);
  const survey = surveyOf(listProjectFiles(project));
  const isWritten = writtenRules(project);
  let prose = 0;
  for (const lesson of lessons) {
    const text = oneLine(lesson.text);
    const own = lesson.evidence.filter(({ cwd }) => checkoutOf(cwd).own);
    const personal = own.length === 0;
    const quoted = personal ? lesson.evidence : own;
    const evidence = evidenceFrom(quoted.map((each) => ({ ...each, time: Date.parse(each.ts) })));
    const deed = lesson.kind === 'rule' ? 'gave this rule' : 'made this correction';
    const said = `You ${deed} in ${plural(lesson.conversations, 'conversation')}.`;
    const grounds = { source: 'transcript' as const, evidence, personal, reason: said };
    const { rules, declined } = compileRule(text, personal ? {} : { survey });
    harvest.drafts.push(
      ...rules.map((scar): Draft => ({ ...grounds, kind: 'check', scar: withStanding(scar, lesson) })),
    );
    if (rules.length > 0) continue;
    // Said once in another project, it is most likely about that project.
    const isForeign = personal && lesson.conversations < 2;
    const elsewhere = isForeign ? ' It was said once, in another project: run `scars learn` there to keep it.' : '';
    const reason = `${declined ?? 'No check could decide it.'}${elsewhere}`;
    const line = asLine(lesson);
    if (isForeign || !line || isWritten(line) || prose++ >= MOST_PROSE) {
      harvest.declined.push({ what: text, reason });
      continue;
    }
    const paths = personal ? undefined : placeOf(lesson, (cwd) => checkoutOf(cwd).root);
    const [host, otherHost] = new Set(quoted.map((each) => each.host));
    const why = `${said} No check could decide it.`;
    harvest.drafts.push(
      paths
        ? {
            ...grounds,
            reason: why,
            kind: 'note',
            scar: { frontMatter: { confidence: 'proven', paths }, title: truncate(line, TITLE_CHARS), message: line },
          }
        : { ...grounds, reason: why, kind: 'instruction', line, host: otherHost ? undefined : host },
    );
  }
  return harvest;
}

/** A correction only warns: it answered one situation, and nobody said that it holds in all. */
function withStanding(scar: ScarSource, { kind, conversations }: RepeatedCorrection): ScarSource {
  const level = kind === 'correction' ? { level: 'warn' as const } : {};
  const confidence = conversations > 1 ? { confidence: 'proven' as const } : {};
  return { ...scar, frontMatter: { ...scar.frontMatter, ...level, ...confidence } };
}

/** The words as a line that stands alone, when they can. */
function asLine({ kind, text }: RepeatedCorrection): string | undefined {
  const line = oneLine(text).replace(LEAD_IN, '');
  if (line.length > LINE_CHARS || line.endsWith('…') || NEEDS_CONTEXT.some((sign) => sign.test(line))) return undefined;
  if (termsOf(line).length < 2 || (kind === 'correction' && !GUIDANCE.test(line))) return undefined;
  return line.replace(/^[a-z](?=[a-z']* )/, (letter) => letter.toUpperCase()).replace(/(?<=\w)$/, '.');
}

/** The file or folder that the agent had just changed each time. */
function placeOf(
  { evidence, conversations }: RepeatedCorrection,
  rootOf: (cwd: string | undefined) => string,
): string[] | undefined {
  const paths = evidence.map(({ before: [deed], cwd }) => {
    const file = deed && 'path' in deed ? resolve(cwd ?? rootOf(cwd), deed.path) : undefined;
    return (file && within(rootOf(cwd), file)) || '';
  });
  const [first = ''] = paths;
  if (conversations < 2 || paths.some((path) => !/^[\w@./-]+$/.test(path) || isAbsolute(path))) return undefined;
  if (paths.every((path) => path === first)) return [`/${first}`];
  return first.includes('/') && paths.every((path) => dirname(path) === dirname(first))
    ? [`/${dirname(first)}/`]
    : undefined;
}

function writtenRules(project: Project): (line: string) => boolean {
  const topic = (text: string): string[] => topicOf(termsOf(text).join(' '));
  const written = [...projectRuleFiles(project, []), ...personalRuleFiles(project)]
    .flatMap(statementsIn)
    .map(({ text, wrapped }) => new Set(topic(wrapped ?? text)));
  return (line) => {
    const terms = topic(line);
    return written.some((rule) => terms.filter((term) => rule.has(term)).length >= SAME_TOPIC * terms.length);
  };
}
