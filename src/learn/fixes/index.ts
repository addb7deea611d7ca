// Learns scars from changes that mended a mistake.
import { createTwoFilesPatch } from 'diff';
import { safeQuote } from '../../syntax/secrets.js';
import { plural } from '../../syntax/text.js';
import type { Declined } from '../draft.js';
import type { Harvest, LearnContext } from '../source.js';
import { choose } from './choose.js';
import { canTeach, type Fix } from './fix.js';
import { quoted } from './forms.js';
import { createQueries } from './queries.js';
import { type FixReading, readFix } from './read.js';
import { groupByMistake, type SameMistake, scopePatterns } from './scoped-patterns.js';

export type FixContext = Pick<LearnContext, 'project' | 'catalog' | 'past'>;

const MOST_SCARS_PER_FIX = 3;
/** More are not worth their replay. */
const MOST_MISTAKES_PER_FIX = 6;
const MOST_EDITS_BESIDE_LAST_RESORT = 3;
const LONGEST_LESSON = 6000;

/** Pass all fixes at once: they share one pass over the project and one over its history. */
export async function draftsFromFixes({ project, catalog, past }: FixContext, fixes: readonly Fix[]): Promise<Harvest> {
  const { config } = catalog;
  const queries = createQueries();
  const harvest: Harvest = { drafts: [], declined: [] };
  const fixed = fixes.flatMap((whole) => {
    const fix = { ...whole, files: whole.files.filter(({ path }) => canTeach(path, config)) };
    const reading = readFix(fix, queries);
    const mistakes = rank(groupByMistake(reading.fixed), reading);
    if (mistakes.length === 0) harvest.declined.push(declineFix(fix, reading));
    return mistakes.slice(0, MOST_MISTAKES_PER_FIX).flat();
  });
  const mistakes = groupByMistake(fixed);
  const options = await scopePatterns({ project, config, queries }, mistakes, false);
  const proposed: Fix[] = [];
  for (const [index, choice] of (await choose(options, past, queries)).entries()) {
    const [{ fix, title, path, line }] = mistakes[index] as SameMistake;
    const what = `${safeQuote(title, 200)} (${path}:${line})`;
    if (!choice.draft) harvest.declined.push({ what, reason: choice.reason, lesson: lessonFor(fix, [path]) });
    else if (proposed.filter((other) => other === fix).length === MOST_SCARS_PER_FIX)
      harvest.declined.push({ what, reason: `One fix gives at most ${MOST_SCARS_PER_FIX} scars.` });
    else {
      proposed.push(fix);
      harvest.drafts.push(choice.draft);
    }
  }
  return harvest;
}

/** What the fix repeats, names in its subject or did in a well-known way comes first. A rename is no mistake. */
function rank(mistakes: SameMistake[], { retired, fixed, others }: FixReading): SameMistake[] {
  const weight = ([first, ...rest]: SameMistake): number => {
    const isNamed = first.subject !== undefined && first.fix.subject.includes(first.subject);
    return Math.log2(1 + rest.length) + (isNamed ? 1 : 0) + (first.oneOff ? 0 : 1);
  };
  const kept = mistakes.filter(([{ subject = '' }]) => !retired.has(subject)).sort((a, b) => weight(b) - weight(a));
  const known = kept.filter(([{ lastResort }]) => !lastResort);
  const edits = fixed.length + others.length;
  return known.length > 0 ? known : kept.filter((mistake) => edits - mistake.length <= MOST_EDITS_BESIDE_LAST_RESORT);
}

function declineFix(fix: Fix, { fixed, others, retired }: FixReading): Declined {
  const what = `${fix.name}: ${safeQuote(fix.subject, 100)}`;
  const [first] = [...others.filter(({ before }) => before), ...others];
  if (fixed.some(({ subject = '' }) => retired.has(subject)))
    return { what, reason: 'It renames or removes something, so the old name cannot come back.' };
  if (!first && fixed.length > 0)
    return {
      what,
      reason: 'It rewrites several things, and none in a way that marks a mistake.',
      lesson: lessonFor(
        fix,
        fixed.map(({ path }) => path),
      ),
    };
  if (!first) {
    const reason =
      'It changes no Python, JavaScript, TypeScript, Go, Java or Rust code, apart from tests, imports, comments and generated files.';
    return { what, reason };
  }
  const [before, after] = [first.before, first.after].map((code) => code && quoted(safeQuote(code, 200)));
  const change = before && after ? `${before} became ${after}` : before ? `it removes ${before}` : `it adds ${after}`;
  const more = others.length > 1 ? `, and ${plural(others.length - 1, 'other edit')}` : '';
  return {
    what,
    reason: `No call, member, key or constant marks the mistake (${change} at ${first.path}:${first.line}${more}). Write the rule with \`scars new\`.`,
    lesson: lessonFor(fix, [...new Set(others.map(({ path }) => path))]),
  };
}

function lessonFor(fix: Fix, paths: string[]): Declined['lesson'] {
  const patches = fix.files
    .filter(({ path }) => paths.includes(path))
    .map(
      ({ path, before, after }) => createTwoFilesPatch(path, path, before, after, '', '', { maxEditLength: 500 }) ?? '',
    );
  const text = safeQuote([fix.subject, ...patches].join('\n'), LONGEST_LESSON);
  return { source: fix.source, evidence: fix.evidence, mistake: { paths, until: fix.time }, text };
}
