// The commands written into other tools' settings. Users commit them and Codex remembers their hash, so a change
// here costs every user an approval.
import type { HookCommand, HookEvent, HooksWiring } from '../hosts/install.js';
import { shellWord } from '../hosts/shell-word.js';
import { LAUNCHER_FILE, type Launcher, PROJECT_PACKAGE, SCRIPT } from './launcher.js';

const NOT_RUNNING = 'scars could not run, so nothing is being checked. Install it, then run: scars doctor';

/** Gemini takes what a hook writes to stderr for its answer. */
export const QUIET = 'exec 2>/dev/null; ';

/** Shell text that looks for scars, and the words that then start it. Only in a linked worktree does it start git to look. */
function posixLauncher(launcher: Launcher, projectVariable?: string): { find: string; run: string } {
  switch (launcher.kind) {
    case 'path':
      return { find: '', run: 'scars' };
    case 'project': {
      const start = projectVariable ? `"\${${projectVariable}:-.}"` : '.';
      const goUp = `until [ -e "$d/${PROJECT_PACKAGE}" ] || [ ! -d "$d/.." ] || [ "$d" -ef "$d/.." ]; do d=$d/..; done`;
      const run = `node "$d/${PROJECT_PACKAGE}/${SCRIPT}"`;
      if (launcher.below === undefined) return { find: `d=${start}; ${goUp}; `, run };
      const mainCheckout = `$(git -C ${start} rev-parse --git-common-dir)/${shellWord(`../${launcher.below}`)}`;
      const orElse = `[ -e "$d/${PROJECT_PACKAGE}" ] || { d=${mainCheckout}; up; }`;
      return { find: `up() { ${goUp}; }; d=${start}; up; ${orElse}; `, run };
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

/** From the project's root, in any shell. */
export function plainLauncher(launcher: Launcher): string {
  if (launcher.kind === 'path') return 'scars';
  if (launcher.kind === 'absolute') return `node "${launcher.script}"`;
  return launcher.kind === 'project' ? `node ${PROJECT_PACKAGE}/${SCRIPT}` : `node .git/${LAUNCHER_FILE}`;
}

/**
 * Always exits 0, because several hosts block every tool on a failed hook. The user is told at the start of a
 * session, or at the first failure: the folder named after the host's process shows that they have been.
 */
function onFailure(wiring: HooksWiring, { name, phase }: HookEvent): string {
  const markTold = 'mkdir "${TMPDIR:-/tmp}/scars-told-$PPID"';
  const tell = `echo ${shellWord(JSON.stringify(wiring.notice(NOT_RUNNING, name)))}`;
  if (name.toLowerCase() === 'sessionstart') return `{ ${markTold}; ${tell}; }`;
  return phase === 'prompt' || phase === 'before' ? `! ${markTold} || ${tell}` : 'true';
}

export function hookCommand(host: string, wiring: HooksWiring, event: HookEvent, launcher: Launcher): HookCommand {
  const { find, run } = posixLauncher(launcher, wiring.projectVariable);
  const words = `hook ${host}${wiring.namesEvent ? ` ${event.name}` : ''}`;
  // Loading extra certificates triples the time that Node takes to start, and the hook uses no TLS.
  const script = `${QUIET}${find}NODE_EXTRA_CA_CERTS= ${run} ${words} || ${onFailure(wiring, event)}`;
  return {
    posix: wiring.anyShell ? `exec sh -c ${shellWord(script)}` : script,
    plain: `${plainLauncher(launcher)} ${words}`,
  };
}

/**
 * The steps of a shell script that runs `scars ARGS` and fails only on findings. A broken install exits 1 as well,
 * and is told apart by failing to print its version.
 */
export function gateSteps(launcher: Launcher, args: string): string[] {
  const { find, run } = posixLauncher(launcher);
  return [
    `${args.includes('$file') ? 'file=$1; ' : ''}${find}export NODE_EXTRA_CA_CERTS=`,
    `${run} ${args}`,
    `case $? in 0) exit 0 ;; 1) ${run} --version >/dev/null 2>&1 && exit 1 ;; esac`,
    `echo "${NOT_RUNNING}" >&2`,
  ];
}

/** For a tool that takes a command line, and may add a file's name to it. */
export function asOneCommand(steps: readonly string[]): string {
  return `sh -c ${shellWord(steps.join('; '))} scars`;
}

/** The kind of launcher in a command that we wrote. */
export function launcherKindIn(command: string): Launcher['kind'] {
  if (command.includes('|| n=node;') || command.startsWith('node "')) return 'absolute';
  if (command.includes(LAUNCHER_FILE)) return 'recorded';
  return command.includes(`${PROJECT_PACKAGE}/${SCRIPT}`) ? 'project' : 'path';
}

/** The script that a command of ours starts by its absolute path. */
export function scriptIn(command: string): string | undefined {
  const word = !command.startsWith('exec sh -c')
    ? /"\$n" ((?:'[^']*'|\\'|[^\s'\\])+) (?:hook|check) /.exec(command)?.[1]
    : undefined;
  return word?.replace(/'([^']*)'|\\(')/g, '$1$2');
}
