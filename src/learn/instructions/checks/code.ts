import { extname } from '../../../syntax/paths.js';
import { escapeRegex } from '../../../syntax/text.js';
import type { Ban } from '../grammar/bans.js';
import { type Passage, termsIn, unmask } from '../grammar/passage.js';
import type { ProjectPart } from '../grammar/places.js';
import type { Target } from '../grammar/targets.js';
import { type Check, Unchecked } from '../rule.js';
import { isPathLike } from '../terms.js';
import { formOf, languagesOfTerm } from './code-forms.js';
import { file, joinNames, samplePath } from './examples.js';
import { type CodeForm, idioms } from './idioms.js';
import { type InstructionScope, type PlacedInstruction, scopeOf } from './scope.js';

/** Files that quote code without running it. */
const PROSE_FILES = '!*.{md,mdx,mdc,txt,rst,json,lock}';
const HOME_OF_WRAPPER =
  /(?:§\d+|helper|wrapper|logger)\)? \(?(?:in|from) §\d+|\b(?:use|via) §\d+(?! \(?(?:in|from) §)/gi;
/** `String.substr()` is how documentation names a method. */
const METHOD_AS_DOCUMENTED = /^(?:String|Array)\.(?:prototype\.)?(?=[a-z])(?!from|isArray|of\b|raw|format|valueOf)/;

interface Named extends CodeForm {
  name: string;
}

/** One check for each set of languages that the targets belong to. */
export function codeChecks(targets: readonly Target[], ban: Ban, setting: PlacedInstruction): (Check | Unchecked)[] {
  if (targets.length === 0) return [];
  const scope = scopeOf(withoutWrapperFile(ban, setting), setting);
  const groups = new Map<string, Named[]>();
  for (const form of targets.flatMap((target) => formsOf(target, scope, ban, setting))) {
    const key = form.languages.join();
    groups.set(key, [...(groups.get(key) ?? []), form]);
  }
  return [...groups.values()].map((forms) =>
    contentCheck(`No ${joinNames(forms.map(({ name }) => name))}`, forms, scope),
  );
}

/** In "use `log()` from `src/log.ts`, never `console.log`", that one file has to use it. */
function withoutWrapperFile({ place }: Ban, { passage }: PlacedInstruction): ProjectPart {
  const homes = passage.sentences.join(' ').match(HOME_OF_WRAPPER) ?? [];
  const paths = homes.flatMap((words) => termsIn(words, passage).slice(-1));
  const files = paths.filter((path) => isPathLike(path) && extname(path) && !place.globs.includes(path));
  return { ...place, excluded: [...place.excluded, ...files] };
}

function formsOf(target: Target, scope: InstructionScope, ban: Ban, { passage }: PlacedInstruction): Named[] {
  const { term, phrase } = target;
  const named = idioms()
    .filter(({ name, backticks }) => name === phrase || backticks.some((way) => way.test(term ?? '')))
    .map(({ name, form }) => ({ ...form(), name }));
  if (named.length > 0) return fitting(named, scope);
  if (term === undefined || isAlsoAdvised(term, passage)) return [];
  const shared = ban.targets.map((sibling) => languagesOfTerm(sibling.term ?? ''));
  // `!important` belongs to stylesheets, whatever the project is written in.
  const hints = term === '!important' ? [] : [languagesOfTerm(term), ...shared, scope.likelyLanguages];
  const languages = [scope.languages, ...hints].find((each) => each.length > 0) ?? [];
  const written = term.replace(METHOD_AS_DOCUMENTED, '.');
  const others = passage.terms.filter((other) => !ban.targets.some((sibling) => sibling.term === other));
  const form = formOf(written, target, { languages, others, isOutright: ban.isOutright || written !== term });
  return form ? [{ ...form, name: `\`${term}\`` }] : [];
}

/** "No global `fetch`: use undici's `fetch`" is about where the name comes from. */
function isAlsoAdvised(term: string, passage: Passage): boolean {
  const advice = unmask(passage.sentences.join(';'), passage).match(/(?<=[;:—,] ?)(?:use|import) [^;—,(]*/gi) ?? [];
  const name = new RegExp(`'s \`?${escapeRegex(term)}(?!\\w)|\`${escapeRegex(term)}\` from`);
  return advice.some((words) => name.test(words));
}

/** The forms for the languages that are meant. With no hint of those, all of them. */
function fitting(forms: readonly Named[], { languages, likelyLanguages }: InstructionScope): Named[] {
  // Words that many languages share, such as "local imports", are about the main one.
  const meant = languages.length > 0 ? languages : likelyLanguages.slice(0, forms.length > 1 ? 1 : undefined);
  const fits = forms.filter(
    (form) => form.languages.length === 0 || form.languages.some((each) => meant.includes(each)),
  );
  if (meant.length === 0) return [...forms];
  return fits.map((form) => (form.languages.length === 0 && languages.length > 0 ? { ...form, languages } : form));
}

export function contentCheck(
  title: string,
  forms: readonly CodeForm[],
  { globs, present }: InstructionScope,
): Check | Unchecked {
  const languages = forms[0]?.languages ?? [];
  const included = globs.filter((glob) => !glob.startsWith('!'));
  const namesFiles = included.length > 0 && included.every((glob) => /\.\w+$/.test(glob));
  const isForAnyFile = languages.length === 0 && (namesFiles || forms.every((form) => form.isAboutWriting));
  const paths = languages.length > 0 || isForAnyFile ? globs : [...globs, PROSE_FILES];
  const path = samplePath(paths, languages);
  const hasCode = isForAnyFile || (present?.some((each) => languages.length === 0 || languages.includes(each)) ?? true);
  if (!hasCode || !path) return new Unchecked('The files that it covers hold no code of its language.');
  return {
    title,
    kind: 'content',
    match: forms.map(({ match }) => match),
    fields: {
      ...(paths.length > 0 && { paths }),
      ...(languages.length > 0 && { language: languages.length > 1 ? languages : languages[0] }),
    },
    bad: forms.map((form) => file(path, form.bad)),
    good: forms.slice(0, 1).map((form) => file(path, form.good)),
    advice: 'Write it another way.',
  };
}
