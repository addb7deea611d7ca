import type { ChangeEvent } from '../../engine/events.js';
import type { Compiled } from '../../project/compiler.js';
import { realPath } from '../../project/files.js';
import { PACK_RECORD, packOf, withLocalLevel } from '../../project/packs.js';
import { type Project, SCARS_FOLDER } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { trustFile } from '../../project/scripts/trust.js';
import { missesFile, type SourceFile, sourceKindOf } from '../../project/sources.js';
import type { Scar } from '../../scar/types.js';
import { weakening } from '../../scar/weakening.js';
import { basename, join, within } from '../../syntax/paths.js';
import type { Guard, HookRun } from '../run.js';
import { loweredLevel } from './packs.js';

/** Drafts and retired scars, which are not in force. */
const SET_ASIDE = /\/\.scars\/\.(?:drafts|retired)\/.+$/;

/** `change.path` is absolute. Adding a scar, or making one stricter, needs no approval. */
export async function scarFileWeakening(run: HookRun, guard: Guard, change: ChangeEvent): Promise<string | undefined> {
  const { project, scars } = guard;
  const { path, before, after } = change;
  const name = displayPath(project, path);
  const isInHome = [project.home, realPath(project.home)].some((home) => within(home, path) !== undefined);
  if (isInHome && basename(path) === basename(trustFile(project)))
    return `${name} lists the scripts that the user trusts.`;
  if (within(project.stateDir, path) !== undefined) return `${name} is scars' own record.`;
  if (
    scars.some(({ triggers }) => triggers.some((trigger) => trigger.kind === 'script' && trigger.file === path)) &&
    before !== null
  ) {
    return `${name} is a scar's script, and stops running when it changes.`;
  }
  if (packOf(project, path) && basename(path) === PACK_RECORD) return `${name} says where a pack's scars come from.`;
  const isInProject = [project.scarsDir, join(project.root, SCARS_FOLDER)].some(
    (folder) => within(folder, path) !== undefined,
  );
  if (isInProject && SET_ASIDE.test(path)) return undefined;
  const kind = isInProject || isInHome ? sourceKindOf(path) : rootFileKind(project, path);
  if (kind === undefined || (kind === 'attributes' && !after?.includes('linguist-generated'))) return undefined;
  if (kind === 'scar' && isAgentsOwn(run, change)) return undefined;

  const { compileSource } = await import('../../project/compiler.js');
  const source: Omit<SourceFile, 'stamp'> = { file: path, kind, origin: isInHome ? 'personal' : 'project' };
  const [old, next] = [before, after].map(
    (text): Compiled => (text ? compileSource(source, text) : { problems: [] }),
  ) as [Compiled, Compiled];
  if (after === undefined || change.partial) return `${name} is changed in a way that cannot be checked beforehand.`;
  if (kind === 'config' || kind === 'attributes')
    return scars.length > 0 && exemptsMore(old, next)
      ? `${name} takes more files or checks out of scars' sight.`
      : loweredLevel(guard, old.config?.levels, next.config?.levels);
  const inForce = ({ scars: compiled = [] }: Compiled): Scar[] =>
    compiled.map((scar) => withLocalLevel(project, scar, guard.config.levels));
  return inForce(old).flatMap((scar) => {
    const how =
      after === null && scar.level !== 'off'
        ? 'is deleted'
        : weakening(
            scar,
            inForce(next).find(({ id }) => id === scar.id),
          );
    return how ? `The scar ${scar.id} ${how}.` : [];
  })[0];
}

function rootFileKind(project: Project, path: string): SourceFile['kind'] | undefined {
  if (path === missesFile(project)) return 'misses';
  return path === join(project.root, '.gitattributes') ? 'attributes' : undefined;
}

function isAgentsOwn({ session }: HookRun, { path, before }: ChangeEvent): boolean {
  if (before === null) session.conversation.add({ t: 'drafted', file: path });
  return before === null || session.conversation.all('drafted').some(({ file }) => file === path);
}

function exemptsMore(old: Compiled, next: Compiled): boolean {
  const exemptions = ({ config }: Compiled): string[] => [
    ...[config?.ignore, config?.generated].flatMap((globs) => globs?.patterns ?? []),
    ...Object.entries(config?.checklist ?? {}).flatMap(([id, isOn]) => (isOn ? [] : `check ${id}`)),
    // Whatever is named here passes for a test run or a lint run.
    ...Object.entries(config?.commands ?? {}).flatMap(([kind, runs]) => runs.map((run) => `${kind} ${run.join(' ')}`)),
    ...(config?.noteTokens === 0 ? ['all notes'] : []),
  ];
  return exemptions(next).some((exemption) => !exemptions(old).includes(exemption));
}
