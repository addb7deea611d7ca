// Where a rule applies: what its sentence says, else its heading, else the file that it is written in.

import { languageOf } from '../../../syntax/languages/index.js';
import { TEST_FILES } from '../../../syntax/languages/test-files.js';
import { extname } from '../../../syntax/paths.js';
import { type Passage, termsIn, toPassage } from '../grammar/passage.js';
import { languagesIn, type ProjectPart } from '../grammar/places.js';
import type { RuleContext } from '../rule.js';
import { isExtension, isPathLike } from '../terms.js';
import { SOURCE_LANGUAGES } from '../vocabulary.js';
import { languagesOfTerm } from './code-forms.js';

/** An instruction, and where it stands. */
export interface PlacedInstruction {
  passage: Passage;
  context: RuleContext;
}

export interface InstructionScope {
  globs: string[];
  /** Named by the sentence. */
  languages: string[];
  /** Suggested by the heading, the files that the sentence mentions, or the project. */
  likelyLanguages: string[];
}

const TEST_HEADING =
  /^\W*(?:(?:writing|unit|e2e|integration) )?(?:tests?|testing)(?: (?:rules|guidelines|conventions|style|patterns|standards))?\W*$/i;
const AREA_HEADING = /^\W*(frontend|backend|server|client|web|mobile|api)\b/i;
/** A longer heading is a sentence, and what it mentions is not its topic. */
const MOST_TOPIC_WORDS = 6;

export function scopeOf(place: ProjectPart, setting: PlacedInstruction): InstructionScope {
  const { context } = setting;
  const named = place.globs.length > 0 ? place.globs : headingGlobs(setting);
  const inherited = context.globs?.length ? [...context.globs] : context.folder ? [`/${context.folder}/`] : [];
  const included = named.length > 0 ? named.map((glob) => locate(glob, context)) : inherited;
  const globs = [...included, ...place.excluded.map((glob) => `!${locate(glob, context)}`)];
  const hints = [
    headingLanguages(setting),
    context.survey?.languagesIn(included) ?? [],
    mentionedLanguages(included, setting),
    setting.passage.terms.map(languagesOfTerm).find((each) => each.length > 0) ?? [],
  ];
  return { globs, languages: place.languages, likelyLanguages: hints.find((hint) => hint.length > 0) ?? [] };
}

export function toGlob(written: string): string {
  return isExtension(written) ? `*${written}` : written.replace(/^\.\//, '/').replace(/<[^<>]*>|\{\w+\}/g, '*');
}

/** A path as the instruction writes it, as a glob from the root. */
export function locate(written: string, { folder, survey }: RuleContext): string {
  const glob = toGlob(written);
  const isAnchored = /\/./.test(glob) && !glob.startsWith('**/');
  const bare = glob.replace(/^\//, '');
  if (folder && bare.startsWith(`${folder}/`)) return bare;
  const local = folder ? `${folder}/${isAnchored ? bare : `**/${bare.replace(/^\*\*\//, '')}`}` : glob;
  if (!isAnchored || survey?.has(local) !== false) return local;
  // Instructions often give a path from some package's own folder.
  return [bare, `**/${bare}`].find((candidate) => survey.has(candidate)) ?? local;
}

/** Innermost first. A label such as "Tests:" counts as a heading. */
function titlesOf({ passage, context }: PlacedInstruction): string[] {
  const label = /^([\w /+#.]{2,25}):/.exec(passage.sentences[0] ?? '')?.[1];
  return [label, context.leadIn, ...[...(context.headings ?? [])].reverse()].filter((title) => title !== undefined);
}

function headingGlobs(setting: PlacedInstruction): string[] {
  for (const title of titlesOf(setting).filter((each) => each.split(' ').length <= MOST_TOPIC_WORDS)) {
    const heading = toPassage(title);
    const folders = termsIn(heading.sentences.join(' '), heading).filter(
      (term) => isPathLike(term) && (!extname(term) || term.includes('*')),
    );
    if (folders.length > 0) return folders;
    // A section further down may be about the code under test.
    if (TEST_HEADING.test(title) && !setting.context.headings?.slice(0, -1).includes(title)) return [...TEST_FILES];
    const area = AREA_HEADING.exec(title)?.[1]?.toLowerCase();
    if (area && !setting.context.folder && setting.context.survey?.has(`/${area}/`)) return [`/${area}/`];
  }
  return [];
}

function headingLanguages(setting: PlacedInstruction): string[] {
  const named = titlesOf(setting)
    .filter((title) => title.split(' ').length <= MOST_TOPIC_WORDS)
    .map(languagesIn);
  return (
    named
      .map((each) => each.filter((language) => SOURCE_LANGUAGES.includes(language)))
      .find((each) => each.length > 0) ?? []
  );
}

function mentionedLanguages(globs: readonly string[], { passage }: PlacedInstruction): string[] {
  const languages = [...globs, ...passage.terms.filter(isPathLike)].flatMap((path) => languageOf(path) ?? []);
  return [...new Set(languages)].filter((language) => SOURCE_LANGUAGES.includes(language));
}
