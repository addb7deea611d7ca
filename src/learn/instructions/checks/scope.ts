// Where a rule applies: what its sentence says, else its heading, else the file that it is written in.

import { TEST_FILES } from '../../../syntax/languages/test-files.js';
import { extname } from '../../../syntax/paths.js';
import { type Passage, toPassage } from '../grammar/passage.js';
import { languagesIn, type ProjectPart } from '../grammar/places.js';
import type { RuleContext } from '../rule.js';
import { isExtension, isPathLike } from '../terms.js';
import { SOURCE_LANGUAGES } from '../vocabulary.js';

/** An instruction, and where it stands. */
export interface PlacedInstruction {
  passage: Passage;
  context: RuleContext;
}

export interface InstructionScope {
  globs: string[];
  /** Named by the sentence. */
  languages: string[];
  /** Suggested by the heading, or else by the project's files. */
  likelyLanguages: string[];
  /** Those that some file within `globs` is written in. Undefined when that is not known. */
  present: string[] | undefined;
}

const TEST_HEADING =
  /^\W*(?:(?:writing|unit|e2e|integration) )?(?:tests?|testing)(?: (?:rules|guidelines|conventions|style|patterns|standards))?\W*$/i;
/** A longer heading is a sentence, and what it mentions is not its topic. */
const MOST_TOPIC_WORDS = 6;
/** A language below this share of the files is a stray script, and not what the instructions are about. */
const LEAST_SHARE = 0.1;

export function scopeOf(place: ProjectPart, setting: PlacedInstruction): InstructionScope {
  const { context } = setting;
  const named = place.globs.length > 0 ? place.globs : headingGlobs(setting);
  const included = named.length > 0 ? named.map((glob) => locate(glob, context)) : inheritedGlobs(context);
  const globs = [...included, ...place.excluded.map((glob) => `!${locate(glob, context)}`)];
  const shares = context.survey?.hasCode ? context.survey.languagesIn(included) : undefined;
  const common = shares?.filter(([, share]) => share >= LEAST_SHARE).map(([language]) => language) ?? [];
  const headed = headingLanguages(setting);
  const present = shares?.map(([language]) => language);
  return { globs, languages: place.languages, likelyLanguages: headed.length > 0 ? headed : common, present };
}

/** The files that the whole instruction file speaks for. */
export function inheritedGlobs({ globs = [], folder }: RuleContext): string[] {
  return globs.length === 0 && folder ? [`/${folder}/`] : [...globs];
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
  // `testdata/` is the one at the root when there is one, and not every folder of that name.
  if (!folder && /^[\w.-]+\/$/.test(glob) && survey?.has(`/${glob}`)) return `/${glob}`;
  const local = folder ? `${folder}/${isAnchored ? bare : `**/${bare.replace(/^\*\*\//, '')}`}` : glob;
  if (!isAnchored || !survey?.hasCode || survey.has(local)) return local;
  // Instructions often give a path from some package's own folder.
  return [bare, `**/${bare}`].find((candidate) => survey.has(candidate)) ?? local;
}

/** Innermost first. A label such as "Tests:" counts as a heading. */
function titlesOf({ passage, context }: PlacedInstruction): string[] {
  const label = /^([\w /+#.]{2,25}):/.exec(passage.sentences[0] ?? '')?.[1];
  const titles = [label ?? '', context.leadIn ?? '', ...[...(context.headings ?? [])].reverse()];
  return titles.filter((title) => title.split(' ').length <= MOST_TOPIC_WORDS);
}

function headingGlobs(setting: PlacedInstruction): string[] {
  for (const title of titlesOf(setting)) {
    const folders = toPassage(title).terms.filter((term) => isPathLike(term) && (!extname(term) || term.includes('*')));
    if (folders.length > 0) return folders;
    // A section further down may be about the code under test.
    if (TEST_HEADING.test(title) && !setting.context.headings?.slice(0, -1).includes(title)) return [...TEST_FILES];
  }
  return [];
}

function headingLanguages(setting: PlacedInstruction): string[] {
  const named = titlesOf(setting).map((title) => languagesIn(title).filter((name) => SOURCE_LANGUAGES.includes(name)));
  return named.find((each) => each.length > 0) ?? [];
}
