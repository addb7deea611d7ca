import { parseShell } from '../../src/syntax/shell/parse.js';

export const ROOT = '/home/dev/shop';

export const parse = (command) => parseShell(command, ROOT);

/** A folder of files, by path relative to the root, as the engine asks about them. */
export function filesOf(texts) {
  const paths = Object.keys(texts).map((path) => `${ROOT}/${path}`);
  return {
    read: (path) => texts[path.replace(`${ROOT}/`, '')] ?? null,
    list: (folder) => {
      const below = paths.filter((path) => path.startsWith(`${folder}/`));
      return below.length > 0 ? below : undefined;
    },
  };
}
