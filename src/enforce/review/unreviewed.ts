// What the checklist did not look at, so that "no findings" is never taken for more than it is.

import { coversPath, isScarData } from '../../engine/coverage.js';
import { contentOf } from '../../engine/kinds.js';
import type { Scar } from '../../scar/types.js';
import { factsOf, languageOf } from '../../syntax/languages/index.js';
import { templateOf } from '../../syntax/languages/templates.js';
import { anyRegex } from '../../syntax/regex/word-list.js';
import type { Unreviewed } from '../check/result.js';

/** Each check was written for all of these in which its mistake is a usual one. */
const WRITTEN_FOR = ['python', 'javascript', 'typescript', 'go', 'java', 'kotlin', 'csharp', 'ruby', 'php', 'rust'];

/** Of the files in no known language, these hold no logic: the search for secrets is all that they need. */
const NO_LOGIC = anyRegex(
  [
    /\.(?:txt|rst|adoc|lock|sum|mod|ini|cfg|conf|env|properties|xml|csv|pem|key|jsonl|s?css|less)$/,
    /(?:^|\/)(?:\.[^/]*|LICEN[CS]E|NOTICE|CODEOWNERS)$/,
  ],
  'i',
);

/** `read` are the files whose content was judged. The others of `paths` are there, but were passed over. */
export function unreviewedOf(
  checks: readonly Scar[],
  paths: readonly string[],
  read: ReadonlySet<string>,
): Unreviewed[] {
  const groups = new Map<string, Unreviewed>();
  const add = (path: string, reason: Unreviewed['reason'], language: string | null = null): void => {
    const key = `${reason} ${language}`;
    const ran = (): string[] =>
      checks.flatMap((check) => (reason === 'language' && knows(check, language) ? check.id : []));
    const group = groups.get(key) ?? { reason, language, checked_for: ran(), paths: [] };
    groups.set(key, group);
    group.paths.push(path);
  };
  for (const path of paths.filter((each) => !isScarData(each))) {
    const language = languageOf(path) ?? templateOf(path)?.languages[0] ?? null;
    if (!checks.some((check) => coversPath({ paths: check.paths, languages: [] }, path))) add(path, 'skipped');
    else if (!read.has(path) && checks.some((check) => coversPath(check, path))) add(path, 'unread');
    else if (!NO_LOGIC.test(path) && (language === null || factsOf(language).isCode)) add(path, 'language', language);
  }
  return [...groups.values()].filter((group) => group.checked_for.length < checks.length);
}

/** A check that names no language, and whose triggers name none, reads any text. */
function knows({ languages, triggers }: Scar, language: string | null): boolean {
  const ofTriggers = triggers.flatMap((trigger) => {
    const content = contentOf(trigger);
    return (content?.kind === 'code' ? content.query.languages : content?.languages) ?? [];
  });
  const named = [...languages, ...ofTriggers];
  return named.length === 0 || [...named, ...WRITTEN_FOR].includes(language ?? '');
}
