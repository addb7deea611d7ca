// The wrong member or constant was used. It often has good uses too, so where it goes is a part of the pattern.
import { distance } from 'fastest-levenshtein';
import {
  destinationOf,
  isAnchorValue,
  ownedForms,
  type PatternForm,
  placedPatterns,
  quoted,
  toPatterns,
} from '../forms.js';
import { type Mistake, REACH } from '../mistake.js';
import { type FileNames, isShared } from '../syntax/names.js';
import { isSame, memberOf, subscriptOf } from '../syntax/nodes.js';
import { above, type Edit, isReplacement, type Pair } from '../syntax/tree-diff.js';

const SHORTEST_MISSPELT = 5;

export function wrongMember(edit: Edit, file: FileNames): Mistake | undefined {
  const { dialect } = file;
  const site = isReplacement(edit) ? above(edit) : undefined;
  const [old, now] = [memberOf(site?.before, dialect), memberOf(site?.after, dialect)];
  // In `5 * time.Minute` the unit is a part of a number, and numbers are tuned more often than they are wrong.
  if (/^\d[\d_.]* ?\*|\* ?\d[\d_.]*$/.test(site?.before.parent()?.text() ?? '')) return undefined;
  if (!site || !old || !now || old.name !== edit.before.text() || !isSame(old.object, now.object)) return undefined;
  const mistake = replacing(site, old.name, now.name, ownedForms(old.object, `.${old.name}`, file), file);
  return { ...mistake, subject: old.name, remedy: ownedForms(now.object, `.${now.name}`, file)[0]?.pattern };
}

export function wrongConstant(edit: Edit, file: FileNames): Mistake | undefined {
  const { before, after } = edit;
  if (!isReplacement(edit) || !isAnchorValue(before, file) || !isAnchorValue(after, file)) return undefined;
  const [from, to] = [before.text(), after.text()];
  const [site, lookup] = [above(edit), subscriptOf(before.parent(), file.dialect)];
  if (site && lookup)
    return { ...replacing(site, from, to, ownedForms(lookup.object, `[${from}]`, file), file), remedy: `$_[${to}]` };
  if (!isShared(before, file) && !isMisspelt(from, to)) return undefined;
  return { ...replacing(edit, from, to, [{ pattern: from, reach: REACH.anchor }], file), subject: from, remedy: to };
}

function replacing(site: Pair, from: string, to: string, forms: PatternForm[], file: FileNames): Mistake {
  const placed = placedPatterns(forms, site.before, file);
  const title = `Use ${quoted(to)}, not ${quoted(from)}`;
  const words = { name: `use ${to} not ${from}`, title, advice: `Use ${quoted(to)} instead of ${quoted(from)}.` };
  const place = destinationOf(site.before, file)?.name;
  const placedWords = { ...words, title: place ? `${title}, for ${quoted(place)}` : title };
  // A misspelling is wrong everywhere. Another name may be wrong only where this one went.
  const isOneOff = !isMisspelt(from, to);
  return {
    key: `name ${from} ${to}`,
    ...words,
    site,
    replacesName: true,
    isOneOff,
    patterns: [
      ...toPatterns(forms.map((form) => ({ ...form, isGuess: isOneOff && placed.length > 0 }))),
      ...placed.map((pattern) => ({ ...pattern, words: placedWords })),
    ],
  };
}

/** At most two letters differ, in a word long enough for that to be a slip, and not just a number, a sign or a plural. */
function isMisspelt(from: string, to: string): boolean {
  const lettersOf = (text: string): string => text.replace(/s\b|\P{L}/gu, '');
  return from.length >= SHORTEST_MISSPELT && distance(from, to) <= 2 && lettersOf(from) !== lettersOf(to);
}
