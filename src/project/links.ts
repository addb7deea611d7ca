// A clone can hold links. None of them may make scars read or write outside the project, or in git's own folder.
import fs from 'node:fs';
import type { FileText } from '../engine/events.js';
import { ScarsError } from '../errors.js';
import { ancestors, dirname, within } from '../syntax/paths.js';
import { readText, realPath, tryReadText } from './files.js';
import type { Project } from './project.js';

const IN_GIT_FOLDER = /(?:^|\/)\.git(?:\/|$)/i;

/** False for a file that does not claim to be in the project, such as the user's own settings. */
export function leadsOut(project: Project, file: string): boolean {
  // A worktree may borrow the scars of the main checkout.
  for (const top of [project.git?.top ?? project.root, dirname(project.scarsDir)]) {
    const written = within(top, file);
    if (written === undefined) continue;
    const real = within(top, realPath(file));
    return real === undefined || (IN_GIT_FOLDER.test(real) && !IN_GIT_FOLDER.test(written));
  }
  return false;
}

/** Refuses a link that leads out, and one that leads nowhere, since a write could make its target. */
export function assertInside(project: Project, file: string): void {
  const isInProject = (path: string): boolean => Boolean(within(project.git?.top ?? project.root, path));
  if (leadsOut(project, file) || [...ancestors(file)].filter(isInProject).some(isBrokenLink)) {
    throw new ScarsError(
      `${file} is behind a link that leads out of the project, or nowhere.`,
      'Replace the link with a real file or folder.',
    );
  }
}

/** As `readText`. A file behind a link that leads out is unknown. */
export function readInside(project: Project, file: string, maxBytes?: number): FileText {
  return leadsOut(project, file) ? undefined : readText(file, maxBytes);
}

export function tryReadInside(project: Project, file: string): FileText {
  return leadsOut(project, file) ? undefined : tryReadText(file);
}

export function isLink(file: string): boolean {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() === true;
  } catch {
    return false;
  }
}

function isBrokenLink(file: string): boolean {
  return isLink(file) && !fs.existsSync(file);
}
