import { type GitPlace, splitFields, tryGit } from '../git/run.js';

/** The longest few narrow a search as well as all would. */
const MOST_LITERALS = 4;

/** Remembers each answer, since the files do not change while a world is in use. */
export function remembered<Args extends unknown[], Answer>(ask: (...args: Args) => Answer): (...args: Args) => Answer {
  const answers = new Map<string, Answer>();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!answers.has(key)) answers.set(key, ask(...args));
    return answers.get(key) as Answer;
  };
}

/** The files that hold all of `literals`. `where` is `--untracked`, `--cached` or a commit's id. */
export function grepFiles(
  place: GitPlace,
  literals: readonly string[],
  where: string,
  timeoutMs?: number,
): string[] | undefined {
  // Git searches bytes, line by line, so only plain words are safe to ask for.
  const words = literals
    .filter((literal) => /^[ -~]+$/.test(literal) && !/["\\]/.test(literal))
    .sort((a, b) => b.length - a.length);
  const terms = (words.length > 0 ? words.slice(0, MOST_LITERALS) : ['']).flatMap((word) => ['-e', word]);
  const args = [
    'grep',
    '-l',
    '-z',
    '-I',
    '-F',
    '--no-full-name',
    '--no-recurse-submodules',
    '--all-match',
    ...terms,
    where,
    '--',
  ];
  const output = tryGit(place, args, { accept: [1], timeoutMs });
  return output === undefined
    ? undefined
    : splitFields(output).map((name) => (where.startsWith('-') ? name : name.slice(where.length + 1)));
}
