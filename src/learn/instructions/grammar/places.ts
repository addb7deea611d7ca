import { factsOf, LANGUAGE_NAMES, languageNamed } from '../../../syntax/languages/index.js';
import { TEST_FILES } from '../../../syntax/languages/test-files.js';
import { escapeRegex } from '../../../syntax/text.js';
import { isPathLike } from '../terms.js';
import { SCRIPT_LANGUAGES } from '../vocabulary.js';
import { type Passage, termsIn } from './passage.js';
import { type Cursor, phrases, re } from './pattern.js';

/** A part of the project. An empty one is all of it. */
export interface ProjectPart {
  globs: string[];
  excluded: string[];
  languages: string[];
}

const TOOLING = ['{scripts,examples}/'];
const PROGRAM_ENTRIES = ['{bin,cmd}/', '{main,__main__,cli}.*'];

/** Every name of a language of code but "C", which is more often a letter. */
const LANGUAGE = LANGUAGE_NAMES.filter((name) => factsOf(name).isCode)
  .flatMap((name) => [name, ...factsOf(name).aliases])
  .filter((name) => name.length > 1)
  .map(escapeRegex)
  .join('|');
const CODE = re`(?: (?:source )?${phrases('code-nouns')}\b)*`;
const ARTICLE = re`^(?:(?:the|a|an|any|all|our|your|this|new|raw|plain|files? (?:in|under)|code (?:in|under)) )+`;

const WHOLE_PROJECT = re`(?:whole |entire )?${phrases('whole-project')}(?:(?:,? or|,? and|,) (?:comments|docs|logs))*`;
const EVERYWHERE = re`^(?:${WHOLE_PROJECT}|committed|final|checked-in|shipped|merged|general)\b${CODE}`;
const TESTS = re`^(?:(?:unit|integration|e2e|end-to-end|playwright) )?(?:tests?|specs?)\b${CODE}`;
const LIBRARY = re`^(?:library|lib)\b${CODE}`;
const PRODUCTION = re`^(?:production|prod|non-test|application|app|runtime)\b${CODE}`;
const IN_LANGUAGE = re`^(${LANGUAGE}(?:(?:/| and | or )${LANGUAGE})*)(?![\w-])${CODE}`;
const IN_PATH = re`^(§)${CODE}`;
const ANOTHER = re`^(?:,? (?:or|and)|or|and|,|/) ?(?:(?:in|under) )?`;

export function everywhere(): ProjectPart {
  return { globs: [], excluded: [], languages: [] };
}

/** Reads "tests", "Python files", "`src/` or `lib/`". The cursor does not move when no place is named. */
export function takePlace(cursor: Cursor, passage: Passage): ProjectPart | undefined {
  let place: ProjectPart | undefined;
  for (let before = cursor.rest; ; ) {
    cursor.take(ARTICLE);
    const next = takeOne(cursor, passage);
    if (!next) {
      cursor.rest = before;
      return place;
    }
    place = joinPlaces(place ?? everywhere(), next);
    before = cursor.rest;
    // "Python tests" is one place, and needs no "or".
    if (!cursor.take(ANOTHER) && next.languages.length === 0) return place;
  }
}

function takeOne(cursor: Cursor, passage: Passage): ProjectPart | undefined {
  const place = everywhere();
  if (cursor.take(TESTS)) return { ...place, globs: [...TEST_FILES] };
  if (cursor.take(LIBRARY)) return { ...place, excluded: [...TEST_FILES, ...TOOLING, ...PROGRAM_ENTRIES] };
  if (cursor.take(PRODUCTION)) return { ...place, excluded: [...TEST_FILES, ...TOOLING] };
  if (cursor.take(EVERYWHERE)) return place;
  const languages = cursor.take(IN_LANGUAGE)?.[1];
  if (languages) return { ...place, languages: languagesIn(languages) };
  const [path] = termsIn(cursor.take(IN_PATH)?.[1] ?? '', passage);
  return path !== undefined && isPathLike(path) ? { ...place, globs: [path] } : undefined;
}

export function joinPlaces(a: ProjectPart, b: ProjectPart): ProjectPart {
  const both = (key: keyof ProjectPart): string[] => [...new Set([...a[key], ...b[key]])];
  return { globs: both('globs'), excluded: both('excluded'), languages: both('languages') };
}

const NAMED_LANGUAGE = new RegExp(`(?<![\\w.-])(?:${LANGUAGE}|react)(?![\\w-])`, 'gi');

/** The languages that some words name. */
export function languagesIn(words: string): string[] {
  const names = [...words.matchAll(NAMED_LANGUAGE)].flatMap(([name]) => {
    // TypeScript projects say "JS" of all their code.
    if (/^(?:react|node|js|jsx|javascript)$/i.test(name)) return SCRIPT_LANGUAGES;
    return languageNamed(name) ?? [];
  });
  return [...new Set(names)];
}
