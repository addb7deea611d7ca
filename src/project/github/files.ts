import { normalizeText } from '../../syntax/text.js';
import { readBlobs } from '../git/objects.js';
import type { Project } from '../project.js';
import type { GitHub } from './client.js';
import { GitHubError, RATE_LIMITED } from './failures.js';

/** `path` is from the top of the repository. Undefined when the file or the commit is gone. */
export type FileAt = (commit: string, path: string) => Promise<string | undefined>;

/** From the clone where it has the commit, which after a squash or from a fork it does not; otherwise from GitHub. */
export function filesAt(project: Project, github: GitHub): FileAt {
  const known = new Map<string, string | undefined>();
  return async (commit, path) => {
    const name = `${commit}:${path}`;
    if (!known.has(name)) {
      const [local] = project.git ? readBlobs(project, [name]) : [];
      known.set(name, local ?? (await download(github, commit, path)));
    }
    return known.get(name);
  };
}

async function download(github: GitHub, commit: string, path: string): Promise<string | undefined> {
  try {
    return normalizeText(
      await github.text(`/contents/${path.split('/').map(encodeURIComponent).join('/')}?ref=${commit}`),
    );
  } catch (error) {
    if (error instanceof GitHubError && error.status !== RATE_LIMITED) return undefined;
    throw error;
  }
}
