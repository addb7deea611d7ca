// Writes an option out as a scar.
import { toId } from '../../scar/write.js';
import { maskSecrets, safeQuote } from '../../syntax/secrets.js';
import { oneLine, plural } from '../../syntax/text.js';
import type { ScarDraft } from '../draft.js';
import { pickSample } from './examples.js';
import type { Fix } from './fix.js';
import type { Queries } from './queries.js';
import type { SameMistake, ScopedPattern } from './scoped-patterns.js';
import { wordsIn } from './syntax/names.js';

const LONGEST_SUBJECT = 100;
const MOST_EVIDENCE = 5;
const MANY_INSTANCES = 5;

export function fixesOf(seen: SameMistake): Fix[] {
  return [...new Set(seen.map(({ fix }) => fix))];
}

/** Undefined when no piece of the fix can stand alone as an example. */
export function compose(
  { pattern, also, seen, scope, instances }: ScopedPattern,
  queries: Queries,
): ScarDraft | undefined {
  for (const mistake of seen) {
    const sample = pickSample(mistake.samples, queries(pattern.code), mistake);
    if (!sample) continue;
    const { path, dialect, fix } = mistake;
    const { name, title, advice } = pattern.words ?? mistake;
    const fixes = fixesOf(seen);
    const block = { tag: dialect.language, path };
    const subject = safeQuote(oneLine(fix.subject), LONGEST_SUBJECT).replace(/\.$/, '');
    return {
      kind: 'check',
      id: toId(wordsIn(maskSecrets(name)).join(' ')),
      source: fix.source,
      evidence: fixes.flatMap(({ evidence }) => evidence).slice(0, MOST_EVIDENCE),
      reason: reasonOf(seen, fixes) + cautionFor(instances.length),
      mistake: { paths: [...new Set(seen.map((each) => each.path))], until: latestOf(fixes) },
      instances: instances.map((instance) => ({ ...instance, code: maskSecrets(instance.code) })),
      scar: {
        frontMatter: {
          level: 'warn',
          ...(fixes.length > 1 ? { confidence: 'proven' } : {}),
          category: 'bugs',
          ...(scope.paths ? { paths: scope.paths } : {}),
          language: dialect.language,
          match: also ? [{ code: pattern.code }, { code: also.code }] : { code: pattern.code },
        },
        title: maskSecrets(title),
        message: `${maskSecrets(advice)} This was fixed before, in ${fix.name}${subject ? `: "${subject}"` : ''}.`,
        examples: [
          { ...block, expect: 'bad', text: sample.bad },
          { ...block, expect: 'good', text: sample.good },
        ],
      },
    };
  }
  return undefined;
}

function reasonOf(seen: SameMistake, fixes: Fix[]): string {
  const [{ path, line, fix }] = seen;
  if (fixes.length > 1) return `The same mistake was fixed ${fixes.length} times, in ${plural(seen.length, 'place')}.`;
  return `Fixed in ${fix.name}, ${seen.length > 1 ? `in ${seen.length} places` : `at ${path}:${line}`}.`;
}

/** Syntax cannot tell whether these are the next bugs or good uses. The reader can. */
function cautionFor(instances: number): string {
  return instances < MANY_INSTANCES
    ? ''
    : ` It matches ${instances} places today: take it only if those are wrong too.`;
}

function latestOf(fixes: Fix[]): number | undefined {
  const latest = Math.max(...fixes.map(({ time }) => time ?? Infinity));
  return latest === Infinity ? undefined : latest;
}
