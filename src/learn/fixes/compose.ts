// Writes a pattern out as a draft.
import { toId } from '../../scar/write.js';
import { maskSecrets, safeLine } from '../../syntax/secrets.js';
import { plural } from '../../syntax/text.js';
import type { ScarDraft } from '../draft.js';
import { pickSample } from './examples.js';
import { fixesOf, type SameMistake } from './read.js';
import { wordsIn } from './syntax/names.js';
import type { CountedPattern } from './today.js';

const SUBJECT_CHARS = 100;
/** Enough to show that it recurs. */
const MOST_EVIDENCE = 5;
/** From so many matches on, the reader is asked to look at them: syntax cannot tell the next bug from a good use. */
const MANY_LEFT = 5;

/** Undefined when no piece of the fix can stand alone as an example. */
export function compose({ code, words, fixed, paths, left }: CountedPattern): ScarDraft | undefined {
  for (const place of fixed) {
    const sample = pickSample(place, code);
    if (!sample) continue;
    const { path, language, fix } = place;
    const { name, title, advice } = words ?? place;
    const fixes = fixesOf(fixed);
    const subject = safeLine(fix.subject, SUBJECT_CHARS).replace(/\.$/, '');
    const caution = ` It matches ${left} places today: take it only if those are wrong too.`;
    const latest = Math.max(...fixes.map(({ time }) => time ?? Infinity));
    return {
      kind: 'check',
      id: toId(wordsIn(maskSecrets(name)).join(' ')),
      source: fix.source,
      evidence: fixes.flatMap(({ evidence }) => evidence).slice(0, MOST_EVIDENCE),
      reason: reasonOf(fixed) + (left < MANY_LEFT ? '' : caution),
      mistake: { paths: [...new Set(fixed.map((each) => each.path))], ...(latest < Infinity && { until: latest }) },
      scar: {
        frontMatter: {
          level: 'warn',
          ...(fixes.length > 1 && { confidence: 'proven' }),
          category: 'bugs',
          ...(paths.length > 0 && { paths }),
          language,
          match: { code },
        },
        title: maskSecrets(title),
        message: `${maskSecrets(advice)} This was fixed before, in ${fix.name}${subject ? `: "${subject}"` : ''}.`,
        examples: (['bad', 'good'] as const).map((expect) => ({ tag: language, path, expect, text: sample[expect] })),
      },
    };
  }
  return undefined;
}

function reasonOf(fixed: SameMistake): string {
  const [{ path, line, fix }] = fixed;
  const times = fixesOf(fixed).length;
  if (times > 1) return `The same mistake was fixed ${times} times, in ${plural(fixed.length, 'place')}.`;
  return `Fixed in ${fix.name}, ${fixed.length > 1 ? `in ${fixed.length} places` : `at ${path}:${line}`}.`;
}
