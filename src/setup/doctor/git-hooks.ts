// Whether git still reaches scars. Other tools replace, move and bypass hooks, and say nothing of it.
import fs from 'node:fs';
import { messageOf, type Problem } from '../../errors.js';
import { tryReadInside } from '../../project/links.js';
import type { Project, Repository } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { dirname, join } from '../../syntax/paths.js';
import {
  blockIn,
  GIT_HOOK_NAMES,
  type GitHook,
  type HooksFolder,
  hooksFolder,
  isExecutable,
  isWrittenByPreCommit,
  KEPT_BY_PRE_COMMIT,
  lefthookConfigs,
  possibleHookFiles,
  recordedGitHooks,
} from '../git-hook-files.js';
import { scriptIn } from '../hook-command.js';
import { type Checkup, fail, ok, warn } from './diagnosis.js';

const INIT = 'Run `scars init --git`.';
const INSTALL_HUSKY = "Install the project's dependencies, or run `husky`.";
/** The ids in .pre-commit-hooks.yaml. */
const FRAMEWORK_IDS = { 'pre-commit': 'scars', 'commit-msg': 'scars-message' };

interface Subject extends HooksFolder {
  project: Project;
  repository: Repository;
  name: GitHook;
}

/** One checkup for each hook that runs scars, or did. */
export function examineGitHooks(project: Project): Checkup[] {
  const repository = project.git;
  if (!repository) return [];
  const folder = hooksFolder(project);
  const expected = expectedHooks(project, repository);
  return GIT_HOOK_NAMES.flatMap((name) => {
    const subject = { ...folder, project, repository, name };
    return examineRoute(subject) ?? (expected.includes(name) ? explainLoss(subject) : []);
  });
}

/** For the agent's hook. It starts git only in a clone whose git hooks were set up. */
export function deadGitHooks(project: Project): Problem[] {
  if (!project.git || expectedHooks(project, project.git).length === 0) return [];
  try {
    const dead = examineGitHooks(project).find(({ status }) => status === 'fail');
    return dead ? [{ file: 'Commits', message: `${dead.message} ${dead.fix}` }] : [];
  } catch (error) {
    // The call has been judged by now, and a git that does not run must not cost it its answer.
    return [{ file: 'Commits', message: messageOf(error) }];
  }
}

/** Those that `init` recorded, and those whose lines are still to be found, as after an older version or in a new clone. */
function expectedHooks(project: Project, repository: Repository): GitHook[] {
  const { top, commonDir } = repository;
  // Lefthook's local configuration lies in the main checkout alone.
  const main = { ...project, git: { ...repository, top: dirname(commonDir) } };
  const checkouts = main.git.top === top ? [main] : [main, { ...project, git: repository }];
  if (checkouts.some((each) => runsThroughLefthook(each, each.git))) return [...GIT_HOOK_NAMES];
  const recorded = recordedGitHooks(project);
  const filesOf = (name: GitHook): string[] => [
    ...possibleHookFiles(join(commonDir, 'hooks'), name),
    join(top, '.husky', name),
  ];
  return GIT_HOOK_NAMES.filter(
    (name) => recorded.includes(name) || filesOf(name).some((each) => blockIn(project, each)),
  );
}

function runsThroughLefthook(project: Project, repository: Repository): boolean {
  return lefthookConfigs(repository).some((file) => blockIn(project, file));
}

/** Undefined when nothing that git calls has scars in it. */
function examineRoute(subject: Subject): Checkup | undefined {
  const { project, repository, called, folder, husky, name } = subject;
  const file = join(folder, name);
  const shown = displayPath(project, file);
  if (isWrittenByPreCommit(project, file)) {
    if (blockIn(project, file + KEPT_BY_PRE_COMMIT)) return examineFile(subject, file + KEPT_BY_PRE_COMMIT);
    if (blockIn(project, file)) return warn(`The next \`pre-commit install\` will take scars out of ${shown}.`, INIT);
    const config = tryReadInside(project, join(repository.top, '.pre-commit-config.yaml')) ?? '';
    const isListed = new RegExp(`^[^#\\n]*\\bid: *["']?${FRAMEWORK_IDS[name]}(?![\\w-])`, 'm').test(config);
    if (isListed) return ok(`${name} runs scars through the pre-commit framework.`);
  }
  if (blockIn(project, file) && husky && !fs.existsSync(join(called, name)))
    return fail(`Husky is not set up in this checkout, so git does not run ${shown}.`, INSTALL_HUSKY);
  if (blockIn(project, file)) return examineFile(subject, file);
  const text = tryReadInside(project, file) ?? '';
  if (/^[^#\n]*\bscars\S* check\b/m.test(text)) return ok(`${shown} runs scars by a command of your own.`);
  if (!runsThroughLefthook(project, repository)) return undefined;
  return text.includes('lefthook')
    ? ok(`${name} runs scars through lefthook.`)
    : fail(`git does not call lefthook for ${name}.`, 'Run `lefthook install`.');
}

function examineFile({ project, folder, husky, name }: Subject, file: string): Checkup {
  const script = scriptIn(blockIn(project, file) ?? '');
  if (script && !fs.existsSync(script))
    return fail(`${displayPath(project, file)} starts ${script}, which is gone.`, INIT);
  if (script?.includes('/.yarn/'))
    return fail(`${displayPath(project, file)} starts scars without Yarn's .pnp.cjs, which it needs.`, INIT);
  const skipped = husky ? undefined : [join(folder, name), file].find((each) => !isExecutable(each));
  return skipped
    ? fail(`${displayPath(project, skipped)} is not executable, so git skips it.`, 'Run `chmod +x` on it.')
    : ok(`${displayPath(project, file)} runs scars.`);
}

function explainLoss({ project, repository, called, folder, husky, name }: Subject): Checkup {
  const file = join(folder, name);
  const shown = displayPath(project, file);
  const gitsOwn = join(repository.commonDir, 'hooks');
  if (!husky && blockIn(project, join(repository.top, '.husky', name)))
    return fail(`Husky is not set up in this clone, so git does not run .husky/${name}.`, INSTALL_HUSKY);
  if (called !== gitsOwn && possibleHookFiles(gitsOwn, name).some((each) => blockIn(project, each)))
    return fail(
      `core.hooksPath${husky ? ', which husky has set,' : ''} now leads past the ${name} hook that runs scars.`,
      INIT,
    );
  if (isWrittenByPreCommit(project, file))
    return fail(`\`pre-commit install\` has replaced the ${name} hook that ran scars.`, INIT);
  if (tryReadInside(project, file)?.includes('lefthook'))
    return fail(`git calls lefthook for ${name}, whose configuration in this checkout does not run scars.`, INIT);
  return fail(
    `${shown} no longer runs scars.`,
    'Run `scars init --git`, or `scars uninstall --git` if that is as you want it.',
  );
}
