// Each launcher, as shell text that looks for scars and the words that then start it. Only in a linked worktree, or
// for a recorded launcher, does it start git to look.
import { shellWord } from '../hosts/shell-word.js';
import { LAUNCHER_FILE, type Launcher, PNP_FILE, PROJECT_PACKAGE, SCRIPT } from './launcher.js';

export interface LaunchText {
  find: string;
  run: string;
}

/** A program for `node -e`, whose first argument is the folder of the package that depends on scars. */
const THROUGH_PNP = `require(require.resolve('scars/${SCRIPT}',{paths:[path.resolve(process.argv[1])]}))`;

/** What shows, on the way up from the project, that its dependencies are installed here. */
const markOf = ({ kind }: Launcher): string => (kind === 'pnp' ? PNP_FILE : PROJECT_PACKAGE);

export function posixLaunch(launcher: Launcher, projectVariable?: string): LaunchText {
  switch (launcher.kind) {
    case 'path':
      return { find: '', run: 'scars' };
    case 'project':
    case 'pnp': {
      const start = projectVariable ? `"\${${projectVariable}:-.}"` : '.';
      const isFound = `[ -e "$d/${markOf(launcher)}" ]`;
      const goUp = `until ${isFound} || [ ! -d "$d/.." ] || [ "$d" -ef "$d/.." ]; do d=$d/..; done`;
      const run =
        launcher.kind === 'pnp'
          ? `node "--require=$d/${PNP_FILE}" -e "${THROUGH_PNP}" "$d"${shellWord(`/${launcher.workspace}`)}`
          : `node "$d/${PROJECT_PACKAGE}/${SCRIPT}"`;
      if (launcher.below === undefined) return { find: `d=${start}; ${goUp}; `, run };
      const mainCheckout = `$(git -C ${start} rev-parse --git-common-dir)/${shellWord(`../${launcher.below}`)}`;
      return { find: `up() { ${goUp}; }; d=${start}; up; ${isFound} || { d=${mainCheckout}; up; }; `, run };
    }
    case 'recorded': {
      const gitFolder = 'g=.git; [ -d .git ] || g=$(git rev-parse --git-common-dir)';
      return { find: `${gitFolder}; set -- node "$g/${LAUNCHER_FILE}"; [ -f "$2" ] || set -- scars; `, run: '"$@"' };
    }
    case 'absolute':
      // An upgrade of Node may take this one away.
      return {
        find: `n=${shellWord(launcher.node)}; [ -x "$n" ] || n=node; `,
        run: `"$n" ${shellWord(launcher.script)}`,
      };
  }
}

/** For between double quotes. It holds no single quote, so that a POSIX shell can pass over it in a pair of its own. */
export function powershellText(text: string): string {
  return text.replace(/[`$"\u201c-\u201e]/g, '`$&').replaceAll("'", '$([char]39)');
}

/** For Windows PowerShell 5.1 too, which has neither `||` nor `??`. */
export function powershellLaunch(launcher: Launcher, projectVariable?: string): LaunchText {
  // npm also installs a scars.ps1, which the default execution policy refuses.
  const onPath = '(gcm scars -Type Application -ea Stop)[0]';
  // Gemini fills in each `$NAME` that is set, and on Windows `$env` is ENV.
  const start = projectVariable ? `"\${env:${projectVariable}}"` : '"$pwd"';
  const gitFolder = `$(git -C ${start} rev-parse --git-common-dir 2>$null)`;
  switch (launcher.kind) {
    case 'path':
      return { find: '', run: `&${onPath}` };
    case 'project':
    case 'pnp': {
      const up = `function up($d){while($d -and !(test-path -l "$d/${markOf(launcher)}")){$d=split-path $d};$d}`;
      const run =
        launcher.kind === 'pnp'
          ? `node "--require=$d/${PNP_FILE}" -e "${powershellText(THROUGH_PNP)}" "$d/${powershellText(launcher.workspace)}"`
          : `node "$d/${PROJECT_PACKAGE}/${SCRIPT}"`;
      return {
        find: `${up};$d=up ${start};if(!$d){$d=up "${gitFolder}/../${powershellText(launcher.below ?? '')}"};`,
        run,
      };
    }
    case 'recorded':
      return {
        find: `$n="node";$s="${gitFolder}/${LAUNCHER_FILE}";if(!(test-path -l $s)){$n=${onPath};$s=@()};`,
        run: '&$n $s',
      };
    case 'absolute':
      return {
        find: `$n="${powershellText(launcher.node)}";if(!(test-path -l $n)){$n="node"};`,
        run: `&$n "${powershellText(launcher.script)}"`,
      };
  }
}

/** From the project's root, in any shell. */
export function plainLaunch(launcher: Launcher): string {
  if (launcher.kind === 'path') return 'scars';
  if (launcher.kind === 'pnp') return 'yarn scars';
  if (launcher.kind === 'absolute') return `node "${launcher.script}"`;
  return launcher.kind === 'project' ? `node ${PROJECT_PACKAGE}/${SCRIPT}` : `node .git/${LAUNCHER_FILE}`;
}
