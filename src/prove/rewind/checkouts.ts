import { HOSTS } from '../../hosts/hosts.js';
import { rootsOf } from '../../hosts/transcripts/search.js';
import { findRepository, type Project } from '../../project/project.js';
import { remembered } from '../../project/worlds/search.js';
import { isAbsolute, join, toPosix, within } from '../../syntax/paths.js';
import { escapeRegex } from '../../syntax/text.js';

export interface Checkout {
  /** The project's root in the checkout or worktree where a session ran. */
  root: string;
  /** False for another project's. */
  own: boolean;
  /** The place lies in the project's repository, and outside the package that the project is. */
  beside?: boolean;
}

/** Agents make these inside the project and remove them, after which git no longer lists them. */
const WORKTREE_FOLDERS = ['.worktrees', ...HOSTS.flatMap((host) => host.worktrees)];
const INNER_WORKTREE = new RegExp(`^.*/(?:${WORKTREE_FOLDERS.map(escapeRegex).join('|')})/[^/]+`);

/** Maps a recorded folder or file to its checkout, so that all worktrees count as one project. */
export function checkoutFinder(project: Project): (place: string | undefined) => Checkout {
  const tops = rootsOf(project).sort((a, b) => b.length - a.length);
  const below = within(project.git?.top ?? project.root, project.root) ?? '';
  return remembered((recorded: string | undefined): Checkout => {
    if (recorded === undefined || !isAbsolute(recorded)) return { root: project.root, own: true };
    const place = toPosix(recorded);
    const inner = INNER_WORKTREE.exec(place)?.[0];
    const top = tops.find((each) => within(each, place) !== undefined);
    if (top === undefined) return { root: inner ?? findRepository(place)?.top ?? place, own: false };
    const root = join(inner && inner.length > top.length ? inner : top, below).replace(/(?<=.)\/$/, '');
    return { root, own: true, ...(below !== '' && within(root, place) === undefined && { beside: true }) };
  });
}
