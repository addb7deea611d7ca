// What the checklist did not look at, so that "no findings" is never taken for more than it is.
import { coversPath, isScarData } from '../../engine/coverage.js';
import { contentOf } from '../../engine/kinds.js';
import type { Scar } from '../../scar/types.js';
import { factsOf, languageOf } from '../../syntax/languages/index.js';
import { templateOf } from '../../syntax/languages/templates.js';
import type { Unreviewed } from '../check/result.js';

/** Mistakes that cannot be made in these languages. */
const IMPOSSIBLE: Record<string, string[]> = {
  eval: ['go'],
  'unhandled-promise': ['go', 'ruby', 'php', 'java', 'rust'],
};

/** Of the files in no known language, these hold no logic: the search for secrets is all that they need. */
const NO_LOGIC =
  /\.(?:txt|rst|adoc|lock|sum|mod|ini|cfg|conf|env|properties|xml|csv|svg|po|pem|key|jsonl|s?css|less)$|(?:^|\/)(?:\.[^/]*|LICEN[CS]E|NOTICE|CODEOWNERS)$/i;

/** `read` are the files whose content was judged. The others of `paths` are there, but were passed over. */
export function unreviewedOf(
  checks: readonly Scar[],
  paths: readonly string[],
  read: ReadonlySet<string>,
): Unreviewed[] {
  const groups = new Map<string, Unreviewed>();
  const add = (path: string, reason: Unreviewed['reason'], language: string | null = null): void => {
    const key = `${reason} ${language}`;
    const missed = (): readonly Scar[] =>
      reason === 'language' ? checks.filter((check) => !knows(check, language)) : checks;
    const group = groups.get(key) ?? { reason, language, checks: missed().map(({ id }) => id), paths: [] };
    groups.set(key, group);
    group.paths.push(path);
  };
  for (const path of paths.filter((each) => !isScarData(each))) {
    const language = languageOf(path) ?? templateOf(path)?.languages[0] ?? null;
    if (!checks.some((check) => coversPath({ paths: check.paths, languages: [] }, path))) add(path, 'skipped');
    else if (!read.has(path) && checks.some((check) => coversPath(check, path))) add(path, 'unread');
    else if (!NO_LOGIC.test(path) && (language === null || factsOf(language).isCode)) add(path, 'language', language);
  }
  return [...groups.values()].filter((group) => group.checks.length > 0);
}

/** A check knows the languages that its triggers name. One whose triggers name none reads any text. */
function knows({ id, triggers }: Scar, language: string | null): boolean {
  const named = triggers.flatMap((trigger) => {
    const content = contentOf(trigger);
    return (content?.kind === 'code' ? content.query.languages : content?.languages) ?? [];
  });
  return named.length === 0 || [...named, ...(IMPOSSIBLE[id] ?? [])].includes(language ?? '');
}
