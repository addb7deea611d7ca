// Which part of a query keeps it from matching. The query is run again, with one part loosened at a time.
import type { Document } from '../document.js';
import { isInLanguages } from '../languages/index.js';
import { testPattern } from '../regex/pattern.js';
import { doubtsAbout, RELATIONS, unparsedPatternIn } from './mistakes.js';
import type { CodeQuery, Rule } from './query.js';

interface Loosened {
  query: CodeQuery;
  /** What it means that this one matches, to follow "Line 3". */
  meaning: string;
}

/** For a query that has no match in `document`. Undefined when there is nothing more to say. */
export function whyNoMatch(query: CodeQuery, path: string, document: Document): string | undefined {
  const { languages = [], requires = [], literals } = query;
  if (!isInLanguages(languages, path)) return `The trigger's own \`language\` is ${languages.join(', ')}.`;
  const unmet = requires.find((pattern) => !testPattern(pattern, document.text));
  if (unmet) return `The file does not match \`requires\` (/${unmet.source}/).`;
  for (const loosened of loosenings({ ...query, literals: [], calls: undefined, adapted: undefined })) {
    const line = firstLineOf(loosened.query, document);
    if (line !== undefined) return `Line ${line} ${loosened.meaning}`;
  }
  const grammar = document.grammar ?? '';
  const doubt = doubtsAbout(query, grammar)[0]?.advice ?? unparsedPatternIn(query, grammar);
  if (doubt) return doubt;
  const absent = literals.find((options) => !options.some((literal) => document.text.includes(literal)));
  if (absent) return `The file does not hold "${absent.join('" or "')}".`;
  return `Compare the pattern with the code's shape, which \`scars explain --tree ${path}\` shows.`;
}

function* loosenings(query: CodeQuery): Generator<Loosened> {
  const { rule, constraints, minLines, contexts = [] } = query;
  // Each in turn is added to those before it, so the first that leaves no match is named.
  for (const [index, { written }] of [...contexts.entries()].toReversed())
    yield { query: { ...query, contexts: contexts.slice(0, index) }, meaning: `would match, but for \`${written}\`.` };
  if (minLines !== undefined)
    yield { query: { ...query, minLines: undefined }, meaning: 'would match, but is not longer than `min_lines`.' };
  yield {
    query: { ...query, rule: reachingFar(rule) },
    meaning: `would match with \`stopBy: end\`. Without it, a relation such as \`inside\` sees only the nearest node.`,
  };
  for (const name of Object.keys(constraints ?? {})) {
    const { [name]: _, ...others } = constraints ?? {};
    yield { query: { ...query, constraints: others }, meaning: `would match, but for the constraint on $${name}.` };
  }
  for (const key of Object.keys(rule).toReversed()) {
    const { [key]: part, ...others } = rule;
    if (Object.keys(others).length > 0 && key !== 'pattern')
      yield { query: { ...query, rule: others }, meaning: `would match, but for \`${key}\`.` };
    for (const index of key === 'all' && Array.isArray(part) ? [...part.keys()].toReversed() : []) {
      const all = (part as Rule[]).toSpliced(index, 1);
      const meaning = `would match, but for entry ${index + 1} of \`all\`.`;
      if (all.length > 0) yield { query: { ...query, rule: { ...others, all } }, meaning };
    }
  }
}

function reachingFar(rule: Rule): Rule {
  return JSON.parse(JSON.stringify(rule), (key, value) =>
    RELATIONS.includes(key) ? { stopBy: 'end', ...value } : value,
  );
}

function firstLineOf(query: CodeQuery, document: Document): number | undefined {
  try {
    const [match] = document.findCode(query);
    return match && document.fileLine(match.line);
  } catch {
    // ast-grep refuses a rule that has lost the only part that names a node.
    return undefined;
  }
}
