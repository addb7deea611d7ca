import { messageOf, ScarsError } from '../errors.js';
import { claudeCode } from '../hosts/claude-code/index.js';
import { importFires, newFires } from '../measure/log/import.js';
import { realPath, tryReadText } from '../project/files.js';
import { openProject, type Project, type ProjectOptions } from '../project/project.js';
import { createScarFile, takenIds } from '../project/scar-files.js';
import { loadScars } from '../project/scars.js';
import { listSources } from '../project/sources.js';
import { withLock } from '../project/user-files.js';
import { parseScar } from '../scar/parse.js';
import type { Level } from '../scar/types.js';
import { formatScar, toId } from '../scar/write.js';
import { basename, join } from '../syntax/paths.js';
import { disablingAdvice, OPPORTUNITIES_ADVICE, portingAdvice, readDisabled, readFscarsFires } from './fscars.js';
import { HOOKIFY_FILE, readHookify } from './hookify/index.js';
import { filesIn, type Importable, readSource, type Skipped } from './item.js';
import { readCalibration, readLessons } from './notes.js';

export interface ImportOptions extends ProjectOptions {
  /** Say what would be imported, and write nothing. */
  dryRun?: boolean;
}

interface ImportedScar {
  id: string;
  kind: 'check' | 'note';
  level: Level;
  /** The other tool's file. */
  from: string;
  /** How it behaves otherwise than it did there. */
  differences: string[];
}

export interface ImportResult {
  dry_run: boolean;
  scars: ImportedScar[];
  /** The fires that were added to the log. */
  fires: number;
  /** The notes and rules that an earlier import brought in. */
  present: number;
  /** What could not be carried over. */
  skipped: Skipped[];
}

const READERS = [
  { name: /^review-calibration\.md$/i, read: readCalibration },
  { name: /^lessons\.md$/i, read: readLessons },
  { name: HOOKIFY_FILE, read: readHookify },
];

/** Brings in the notes, rules and fires of other tools. It never changes their files, and adds nothing twice. */
export async function importScars(options: ImportOptions = {}): Promise<ImportResult> {
  const project = openProject(options);
  const result: ImportResult = { dry_run: options.dryRun === true, scars: [], fires: 0, present: 0, skipped: [] };
  const inForce = (await loadScars(project)).scars.flatMap(({ id, level }) => (level === 'off' ? [] : id));
  await withLock(project, 'import', () => {
    const taken = takenIds(project);
    const eachFile = (folder: string, name: RegExp, use: (text: string, file: string) => void): void => {
      for (const file of filesIn(project, folder, name)) useFile(project, file, result, use);
    };
    const items: Importable[] = [];
    for (const { name, read } of READERS) eachFile('.claude', name, (text, file) => items.push(...read(text, file)));
    const home = claudeCode.home(project.env);
    if (realPath(home) !== realPath(join(project.root, '.claude')))
      eachFile(home, HOOKIFY_FILE, (text, file) =>
        items.push(...readHookify(text, `~/.claude/${basename(file)}`).map((item) => ({ ...item, personal: true }))),
      );
    addScars(project, items, taken, result);
    const advise = (file: string, reasons: readonly string[]): void =>
      void result.skipped.push(...reasons.map((reason) => ({ file, reason })));
    const disabled = new Set<string>();
    eachFile('.fscars', /^disabled\.txt$/, (text, file) => {
      for (const id of readDisabled(text)) disabled.add(id);
      advise(file, disablingAdvice(disabled, inForce));
    });
    eachFile('.fscars/scars', /^[^_].*\.py$/, (text, file) => advise(file, portingAdvice(text, file, taken, disabled)));
    for (const file of filesIn(project, '.fscars/logs', /^opportunities\.jsonl$/)) advise(file, [OPPORTUNITIES_ADVICE]);
    addFires(project, result);
  });
  return result;
}

function useFile(
  project: Project,
  file: string,
  result: ImportResult,
  use: (text: string, file: string) => void,
): void {
  try {
    use(readSource(project, file) ?? '', file);
  } catch (error) {
    if (!(error instanceof ScarsError)) throw error;
    result.skipped.push({ file, reason: messageOf(error) });
  }
}

function addScars(project: Project, items: readonly Importable[], taken: Set<string>, result: ImportResult): void {
  const origins = importedOrigins(project);
  for (const { file, line, mark, partMarks = [], id: name, personal, scar: source, differences } of items) {
    const imported = `${file}#${mark}`;
    // A hookify file holds one rule. If a scar came from this file under another mark, the rule has changed since.
    const isChanged = name !== undefined && [...origins].some((origin) => origin.startsWith(`${file}#`));
    const id = toId(name ?? source.title, taken);
    const markdown = formatScar({ ...source, frontMatter: { ...source.frontMatter, imported } });
    const { scar, problems } = parseScar(markdown, `${id}.md`);
    const isThereInParts = partMarks.length > 0 && partMarks.every((part) => origins.has(`${file}#${part}`));
    if (origins.has(imported) || isThereInParts) result.present++;
    else if (isChanged)
      result.skipped.push({
        file,
        reason: 'It has changed since it was imported. Edit its scar, or delete that and import again.',
      });
    else if (!scar) result.skipped.push({ file, line, reason: problems.map(({ message }) => message).join(' ') });
    else {
      if (!result.dry_run) createScarFile(project, id, markdown, { personal });
      taken.add(id);
      origins.add(imported);
      result.scars.push({
        id,
        kind: source.frontMatter.match ? 'check' : 'note',
        level: scar.level,
        from: file,
        differences: personal ? [...differences, 'It is a personal scar, for all of your projects.'] : differences,
      });
    }
  }
}

/** Read as text, so that a scar which an edit has broken still counts. */
function importedOrigins(project: Project): Set<string> {
  const texts = listSources(project).sources.map(({ kind, file }) => (kind === 'scar' && tryReadText(file)) || '');
  return new Set(texts.flatMap((text) => text.match(/(?:~\/)?\.claude\/[^\n#]+#[0-9a-z]{14}/g) ?? []));
}

function addFires(project: Project, result: ImportResult): void {
  const file = '.fscars/logs/fires.jsonl';
  useFile(project, file, result, (text) => {
    if (text === '') return;
    const { fires, damaged } = readFscarsFires(text);
    result.fires = result.dry_run ? newFires(project, fires).length : importFires(project, fires);
    if (damaged.length > 0)
      result.skipped.push({
        file,
        line: damaged[0],
        reason: `Lines that are not a fire in JSON were passed over: ${damaged.length}.`,
      });
  });
}
