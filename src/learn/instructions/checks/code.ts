import { extname } from '../../../syntax/paths.js';
import type { Ban } from '../grammar/bans.js';
import { termsIn } from '../grammar/passage.js';
import type { ProjectPart } from '../grammar/places.js';
import type { Target } from '../grammar/targets.js';
import { type Check, Unchecked } from '../rule.js';
import { isPathLike } from '../terms.js';
import { formOf, languagesOfTerm } from './code-forms.js';
import { file, joinNames, listOf, samplePath } from './examples.js';
import { type CodeForm, idioms } from './idioms.js';
import { type InstructionScope, type PlacedInstruction, scopeOf } from './scope.js';

/** Files that quote code without running it. */
const PROSE_FILES = '!*.{md,mdx,mdc,txt,rst,json,lock}';
/** Idioms that are about prose too. */
const WRITING = ['emoji', 'em dashes'];

interface Named extends CodeForm {
  name: string;
}

/** One check for each set of languages that the targets belong to. */
export function codeChecks(targets: readonly Target[], ban: Ban, setting: PlacedInstruction): (Check | Unchecked)[] {
  const scope = scopeOf(withoutWrapperFile(ban, setting), setting);
  const groups = new Map<string, Named[]>();
  for (const form of targets.flatMap((target) => formsOf(target, scope, targets, setting))) {
    const key = form.languages.join();
    groups.set(key, [...(groups.get(key) ?? []), form]);
  }
  return [...groups.values()].map((forms) =>
    contentCheck(`No ${joinNames(forms.map(({ name }) => name))}`, forms, scope, setting),
  );
}

/** "Use `log()` from `src/log.ts`, never `console.log`": that one file has to. */
function withoutWrapperFile({ place }: Ban, { passage }: PlacedInstruction): ProjectPart {
  const homes =
    passage.sentences
      .join(' ')
      .match(
        /(?:§\d+|helper|wrapper|client|logger|module)\)? \(?(?:in|from) §\d+|\b(?:use|through|via) §\d+(?! \(?(?:in|from) §)/gi,
      ) ?? [];
  const paths = homes.flatMap((words) => termsIn(words, passage).slice(-1));
  const files = paths.filter((path) => isPathLike(path) && extname(path) && !place.globs.includes(path));
  return { ...place, excluded: [...place.excluded, ...files] };
}

function formsOf(
  target: Target,
  scope: InstructionScope,
  siblings: readonly Target[],
  { passage }: PlacedInstruction,
): Named[] {
  const { term, phrase } = target;
  const named = idioms().filter(
    ({ name, backticks }) => name === phrase || backticks.some((way) => way.test(term ?? '')),
  );
  if (named.length > 0)
    return fitting(
      named.map(({ name, form }) => ({ ...form(), name })),
      scope,
    );
  if (term === undefined) return [];
  const own = languagesOfTerm(term);
  const shared = siblings.map((sibling) => languagesOfTerm(sibling.term ?? '')).find((each) => each.length > 0) ?? [];
  const isMarkup = /^<|^!important|^@(?:apply|import)|^[\w-]+: /.test(term);
  const languages =
    [scope.languages, own, ...(isMarkup ? [] : [shared, scope.likelyLanguages])].find((each) => each.length > 0) ?? [];
  // `String.substr()` is how documentation names a method.
  const written = term.replace(
    /^(?:String|Array)\.(?:prototype\.)?(?=[a-z])(?!from|isArray|of\b|raw|format|valueOf)/,
    '.',
  );
  const allowed = passage.terms.filter((other) => !siblings.some((sibling) => sibling.term === other));
  const form = formOf({ ...target, term: written }, languages, allowed);
  return form ? [{ ...form, name: `\`${term}\`` }] : [];
}

/** The forms for the languages that are meant. With no hint of those, all of them. */
function fitting(forms: readonly Named[], { languages, likelyLanguages }: InstructionScope): Named[] {
  const meant = languages.length > 0 ? languages : likelyLanguages;
  const fits = forms.filter(
    (form) => form.languages.length === 0 || form.languages.some((each) => meant.includes(each)),
  );
  if (meant.length === 0) return [...forms];
  return fits.map((form) => (form.languages.length === 0 && languages.length > 0 ? { ...form, languages } : form));
}

export function contentCheck(
  title: string,
  forms: readonly (CodeForm & { name?: string })[],
  scope: InstructionScope,
  { context }: PlacedInstruction,
): Check | Unchecked {
  const languages = forms[0]?.languages ?? [];
  const included = scope.globs.filter((glob) => !glob.startsWith('!'));
  if (included.length > 0 && included.every((glob) => context.survey?.has(glob) === false)) {
    return new Unchecked(`The project has no file in ${listOf(included)}.`);
  }
  const isWriting = forms.every(({ name }) => WRITING.includes(name ?? ''));
  const namesFiles = included.length > 0 && included.every((glob) => /\.\w+$/.test(glob));
  const paths = languages.length > 0 || isWriting || namesFiles ? scope.globs : [...scope.globs, PROSE_FILES];
  const pathFor = ({ extension }: CodeForm): string => samplePath(paths, languages, extension) ?? '';
  if (forms.some((form) => pathFor(form) === ''))
    return new Unchecked('The files that it covers are not in the language that it is about.');
  return {
    title,
    kind: 'content',
    match: forms.map(({ match }) => match),
    fields: {
      ...(paths.length > 0 && { paths }),
      ...(languages.length > 0 && { language: languages.length > 1 ? languages : languages[0] }),
    },
    bad: forms.map((form) => file(pathFor(form), form.bad)),
    good: forms.slice(0, 1).map((form) => file(pathFor(form), form.good)),
    advice: 'Write it another way.',
  };
}
