// Age alone retires nothing. A scar goes when what it is about was there, and is gone.
import { coversPath, isScarData } from '../../engine/coverage.js';
import { splitFields, tryGit } from '../../project/git/run.js';
import type { Project } from '../../project/project.js';
import { remembered } from '../../project/worlds/search.js';
import type { Content, Scar } from '../../scar/types.js';
import { instructionWatch } from './instructions.js';
import { whyLinted } from './linters.js';
import type { PendingMove } from './move.js';
import type { ProjectToday } from './today.js';

/** Bounds on the search for deletions. One that it does not reach retires nothing. */
const SEARCHED_COMMITS = 2000;
const GIT_TIMEOUT_MS = 20_000;
const DEFINING_WORDS = ['def', 'class', 'func', 'function', 'fn', 'struct', 'interface', 'type', 'enum', 'const'];
/**
 * What stands before a name that is being defined, with Go's receiver. Git reads it too, so it keeps to POSIX syntax.
 */
const DEFINITION = `(${DEFINING_WORDS.join('|')})( \\([^)]*\\))? `;

export function retirementMoves(scars: readonly Scar[], project: Project, today: ProjectToday): PendingMove[] {
  const history = (...args: string[]): string =>
    tryGit(project, ['log', `-${SEARCHED_COMMITS}`, '--format=', '--relative', ...args, '--'], {
      timeoutMs: GIT_TIMEOUT_MS,
    }) ?? '';
  const deletedFiles = remembered(() =>
    splitFields(history('-z', '--no-renames', '--diff-filter=D', '--name-only')).map((path) => path.trim()),
  );
  const ignoredFiles = remembered(() =>
    splitFields(
      tryGit(project, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']) ?? '',
    ),
  );
  const absentNames = new Map(scars.map((scar) => [scar, namesIn(scar).filter((name) => !isMentioned(name, today))]));
  const deletedNames = deletedDefinitions([...absentNames.values()].flat(), history);

  const whyInstructionGone = instructionWatch(project, scars);

  const whyPathsGone = (scar: Scar): string | undefined => {
    // Such a scar is there to keep a file from coming back.
    const guardsAbsence = scar.triggers.some(
      (trigger) =>
        trigger.kind === 'file' && trigger.actions.some((action) => action === 'create' || action === 'read'),
    );
    const covers = (path: string): boolean => coversPath(scar, path.replace(/\/$/, '/file'));
    if (!scar.paths || guardsAbsence || today.files.some((path) => covers(path) && today.world.read?.(path) !== null))
      return undefined;
    if (!deletedFiles().some(covers) || ignoredFiles().some(covers)) return undefined;
    return `The files under ${scar.paths.patterns.join(', ')} were deleted.`;
  };
  const whyCodeGone = (scar: Scar): string | undefined => {
    const name = absentNames.get(scar)?.find((each) => deletedNames.has(each));
    return name && `\`${name}\`, which it is about, was deleted and is used nowhere.`;
  };
  return scars.flatMap((scar): PendingMove[] => {
    const why = whyPathsGone(scar) ?? whyCodeGone(scar) ?? whyInstructionGone(scar) ?? whyLinted(scar, today);
    return why ? [{ kind: 'retire', scar, why }] : [];
  });
}

/** For a check, the names without which it cannot fire. For a note, those that it quotes as code. */
function namesIn({ triggers, title, message }: Scar): string[] {
  const required = (content: Content): string[] =>
    (content.kind === 'code' ? content.query.literals : [content.pattern.literals])
      .filter((options) => options.length === 1)
      .flat();
  const [only] = triggers;
  const texts =
    only === undefined
      ? (`${title} ${message}`.match(/`[\w.]+(?:\([^`]*\))?`/g) ?? [])
      : triggers.length === 1 && (only.kind === 'code' || only.kind === 'text')
        ? required(only)
        : [];
  return [...new Set(texts.flatMap((text) => text.match(/[A-Za-z_]\w{3,}/g) ?? []))];
}

function isMentioned(name: string, { world }: ProjectToday): boolean {
  const files = world.search?.([name]);
  return files === undefined || [...files].some((path) => !isScarData(path) && !/\.(?:md|rst|txt)$/i.test(path));
}

/** Only a name that the project itself defined counts. A banned library call is absent because its scar works. */
function deletedDefinitions(names: readonly string[], history: (...args: string[]) => string): Set<string> {
  if (names.length === 0) return new Set();
  const definition = `${DEFINITION}(${[...new Set(names)].join('|')})`;
  const patch = history('-p', '--unified=0', '--no-ext-diff', '--no-textconv', `-G${definition}`);
  return new Set(
    [...patch.matchAll(new RegExp(`^-.{0,40}?\\b${definition}\\b`, 'gm'))].map((match) => match.at(-1) as string),
  );
}
