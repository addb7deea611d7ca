// Which of a source's files make the pack: its scars, their scripts, and its licence.
import { posix } from 'node:path';
import { describeProblem, type Problem, ScarsError } from '../../errors.js';
import { fieldsOf, tryJson } from '../../hosts/payload.js';
import { describeSize, LIMITS } from '../../limits.js';
import { PACK_RECORD, PACKS_FOLDER } from '../../project/packs.js';
import { SCARS_FOLDER } from '../../project/project.js';
import { localImports } from '../../project/scripts/trust.js';
import { MOST_DEPTH, sourceKindOf } from '../../project/sources.js';
import { parseScar } from '../../scar/parse.js';
import { splitFrontMatter } from '../../syntax/front-matter.js';
import { isAbsolute, resolve, within } from '../../syntax/paths.js';
import { type SourceTree, subtree } from './tree.js';

export interface PackContents {
  /** By path within the pack. */
  texts: Map<string, string>;
  /** From its package.json. */
  version: string | undefined;
  /** Markdown files that are no scars, and links. */
  skipped: string[];
}

/** Scars are parsed as if they lay here, so that a path which leaves the pack shows. */
const PLACE = '/the/pack';
/** Its scars are loaded from two folders down. */
const MOST_PACK_DEPTH = MOST_DEPTH - 2;
const MOST_NAMED_FAULTS = 10;

/** It stays inside the pack on every system, and is in no folder that scars passes over. */
export function isPackPath(path: string): boolean {
  return (
    path !== PACK_RECORD &&
    path.split('/').every((part) => /^[^.\\:\p{Cc}][^\\:\p{Cc}]*$/u.test(part) && part !== 'node_modules')
  );
}

export function isScarPath(path: string): boolean {
  return sourceKindOf(path) === 'scar';
}

/** It throws a `ScarsError` that names every fault. */
export function readContents(whole: SourceTree, name: string): PackContents {
  const tree = scarsFolderIn(whole);
  const links = [...tree.links].filter(([path]) => isPackPath(path) || path === SCARS_FOLDER);
  const faults: Problem[] = links
    .filter(
      ([path, target]) =>
        isAbsolute(target) || within(PLACE, resolve(posix.dirname(`${PLACE}/${path}`), target)) === undefined,
    )
    .map(([file]) => ({ file, message: 'This link leads out of the pack. Put the file itself there.' }));
  const pages = tree.files.filter((path) => isPackPath(path) && isScarPath(path)).sort();
  if (pages.length > LIMITS.scars)
    throw new ScarsError(`The pack ${name} has more scars than the limit of ${LIMITS.scars}.`);
  const [texts, scripts, skipped] = [new Map<string, string>(), new Map<string, string>(), links.map(([path]) => path)];
  for (const [index, text] of tree.read(pages).entries()) {
    const file = pages[index] as string;
    if (typeof text === 'string' && splitFrontMatter(text).yaml === undefined && !isMisplacedCheck(text))
      skipped.push(file);
    else if (typeof text !== 'string' || Buffer.byteLength(text) > LIMITS.scarBytes) {
      faults.push({ file, message: `This is not a text file of at most ${describeSize(LIMITS.scarBytes)}.` });
    } else {
      const { scar, problems } = parseScar(text, `${PLACE}/${file}`);
      faults.push(...problems.map((problem) => ({ ...problem, file })));
      if (file.split('/').length > MOST_PACK_DEPTH + 1)
        faults.push({ file, message: `It lies more than ${MOST_PACK_DEPTH} folders deep.` });
      for (const trigger of scar?.triggers ?? [])
        if (trigger.kind === 'script') faults.push(...addScript(tree, file, trigger.file, scripts));
      texts.set(file, text);
    }
  }
  refuseFaults(name, faults);
  if (texts.size === 0) {
    throw new ScarsError(`The pack ${name} has no scars.`, 'A scar is a Markdown file that begins with front matter.');
  }
  const [licence] = whole.read(whole.files.filter((path) => /^licen[cs]e(?:\.\w+)?$/i.test(path)));
  const [manifest] = whole.read(whole.files.filter((path) => path === 'package.json'));
  const { version, type } = fieldsOf(tryJson(manifest ?? ''));
  if (licence) texts.set('LICENSE', licence);
  // Otherwise the project's own package.json would decide how Node reads a `.js` script.
  if ([...scripts.keys()].some((path) => path.endsWith('.js')) && !scripts.has('package.json'))
    texts.set('package.json', `{ "type": "${type === 'module' ? type : 'commonjs'}" }\n`);
  return {
    texts: new Map([...texts, ...scripts]),
    version: typeof version === 'string' ? version : undefined,
    skipped,
  };
}

export function refuseFaults(name: string, faults: readonly Problem[]): void {
  if (faults.length === 0) return;
  const lines = faults.slice(0, MOST_NAMED_FAULTS).map((fault) => `  ${describeProblem(fault)}`);
  if (faults.length > lines.length) lines.push(`  and ${faults.length - lines.length} more`);
  throw new ScarsError(`The pack ${name} was not taken, and nothing has changed.\n${lines.join('\n')}`);
}

/** A project shares its own scars, and not the packs that it has taken. A pack's repository may have a `.scars/` too. */
function scarsFolderIn(tree: SourceTree): SourceTree {
  const inner = subtree(tree, SCARS_FOLDER);
  const top = tree.files.filter((path) => !path.includes('/') && isScarPath(path));
  const hasCheck = (text: unknown): boolean =>
    typeof text === 'string' && /^match:/m.test(splitFrontMatter(text).yaml ?? '');
  const chosen =
    inner.files.some((path) => isPackPath(path) && isScarPath(path)) && !tree.read(top).some(hasCheck) ? inner : tree;
  const taken = chosen.files.filter(
    (path) => path.startsWith(`${PACKS_FOLDER}/`) && posix.basename(path) === PACK_RECORD,
  );
  return {
    ...chosen,
    files: chosen.files.filter((path) => !taken.some((record) => path.startsWith(`${posix.dirname(record)}/`))),
  };
}

/** A page with no front matter does nothing, unless its author forgot the dashes. */
function isMisplacedCheck(text: string): boolean {
  return /^match:/m.test(text) && parseScar(text, `${PLACE}/page.md`).problems.length > 0;
}

/** Adds a script, and the local modules that it imports, to `scripts`. */
function addScript(tree: SourceTree, user: string, script: string, scripts: Map<string, string>): Problem[] {
  const path = within(PLACE, script);
  if (path === undefined)
    return [{ file: user, message: 'It names a script or module by a path that leads out of the pack.' }];
  if (scripts.has(path)) return [];
  const [text] = isPackPath(path) && tree.files.includes(path) ? tree.read([path]) : [];
  if (typeof text !== 'string')
    return [{ file: user, message: `Its script, ${path}, is not a text file of the pack.` }];
  scripts.set(path, text);
  const isWanted = (file: string): boolean =>
    within(PLACE, file) === undefined || tree.files.includes(within(PLACE, file) ?? '');
  return localImports(script, text)
    .filter(isWanted)
    .flatMap((file) => addScript(tree, path, file, scripts))
    .slice(0, 1);
}
