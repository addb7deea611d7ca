// The commands written into other tools' settings. Users commit them and Codex remembers their hash, so a change
// here costs every user an approval.
import type { HookCommand, HookEvent, HooksWiring } from '../hosts/install.js';
import { shellWord } from '../hosts/shell-word.js';
import { posixLaunch, powershellLaunch, powershellText } from './launch-text.js';
import { LAUNCHER_FILE, type Launcher, PNP_FILE, PROJECT_PACKAGE, SCRIPT } from './launcher.js';
import { RESIDENTS_FOLDER } from './resident/folder.js';

/** Gemini takes what a hook writes to stderr for its answer. */
export const QUIET = 'exec 2>/dev/null; ';
export const QUIET_POWERSHELL = ' 2>$null';

/**
 * Runs "$@", which ends in `hook HOST`, unless the client of this host's resident answers first. The `/.` keeps a
 * relative HOME out of the project, and the `-` keeps Gemini from pasting it in.
 * Extra certificates triple the time that Node takes to start, and the hook uses no TLS.
 */
export const THROUGH_RESIDENT =
  `export NODE_EXTRA_CA_CERTS= SCARS_CALLER="$PPID:$2"; r=/.\${HOME-}/${RESIDENTS_FOLDER}/$PPID; ` +
  '[ -O "$r" ] && command . "$r"; "$@"';

/** What a teammate runs to get scars. The name on the public registry is not ours. */
export function installCommand(launcher: Launcher): string {
  if (launcher.kind === 'pnp') return 'yarn install';
  return launcher.kind === 'project' ? `${launcher.manager} install` : 'npm ci && npm link, in a clone of scars';
}

function notRunning(launcher?: Launcher): string {
  const how = launcher ? ` (${installCommand(launcher)})` : '';
  return `scars could not run, so nothing is being checked. Install it${how}, then run: scars doctor`;
}

const isSessionStart = ({ name }: HookEvent): boolean => name.toLowerCase() === 'sessionstart';
const hookWords = (host: string, wiring: HooksWiring, { name }: HookEvent): string =>
  `hook ${host}${wiring.namesEvent ? ` ${name}` : ''}`;

/**
 * Always exits 0, because several hosts block every tool on a failed hook. The user is told at the start of a
 * session, or at the first failure: the folder named after the host's process shows that they have been.
 */
function onFailure(event: HookEvent, notice: string): string {
  const markTold = 'mkdir "${TMPDIR:-/tmp}/scars-told-$PPID"';
  const tell = `echo ${shellWord(notice)}`;
  if (isSessionStart(event)) return `{ ${markTold}; ${tell}; }`;
  return event.phase === 'prompt' || event.phase === 'before' ? `! ${markTold} || ${tell}` : 'true';
}

/** It has no cheap way to know its host's process, so it tells of a failure at each prompt. */
function powershellScript(
  wiring: HooksWiring,
  event: HookEvent,
  launcher: Launcher,
  words: string,
  notice: string,
): string {
  const { find, run } = powershellLaunch(launcher, wiring.projectVariable);
  const call = `${run} ${words}${QUIET_POWERSHELL}`;
  const start = `${find}\${env:NODE_EXTRA_CA_CERTS}="";${wiring.pipesPayload ? `if($p){$p|${call}}else{${call}}` : call}`;
  if (!isSessionStart(event) && event.phase !== 'prompt') return `try{${start}}catch{};exit 0`;
  return `try{${start};if(!$LASTEXITCODE){exit 0}}catch{};"${powershellText(notice)}";exit 0`;
}

export function hookCommand(host: string, wiring: HooksWiring, event: HookEvent, launcher: Launcher): HookCommand {
  const { find, run } = posixLaunch(launcher, wiring.projectVariable);
  const words = hookWords(host, wiring, event);
  const notice = JSON.stringify(wiring.notice(notRunning(launcher), event.name));
  const failure = wiring.blocksOnNotice && event.phase === 'before' ? 'true' : onFailure(event, notice);
  const script = `${QUIET}${find}set -- ${run} ${words}; ${THROUGH_RESIDENT} || ${failure}`;
  const posix = wiring.anyShell ? `exec sh -c ${shellWord(script)}` : script;
  const powershell = powershellScript(wiring, event, launcher, words, notice);
  return { posix, powershell, either: forEitherShell(posix, powershell, wiring) };
}

/**
 * To a POSIX shell, `\''` opens a quotation, and the PowerShell text is an idle argument of `set`. To PowerShell it is
 * a whole word, `set` keeps a piped payload in `$p`, and the POSIX text is a comment.
 *
 * Cursor, which also runs Claude Code's hooks, appends the payload as a here-document, so the POSIX text is one command.
 * On Windows it appends a brace, so the comment has an end, which to `sh -c` is the script's name.
 */
function forEitherShell(posix: string, powershell: string, { anyShell }: HooksWiring): string {
  const head = `set p -de \\'';${powershell};`;
  return anyShell ? `${head}<#'; ${posix} "#>\\""` : `${head}#'; { ${posix}; }`;
}

/** What version 0.1 wrote, which `doctor` may fire too. */
export function releasedCommand(host: string, wiring: HooksWiring, event: HookEvent, launcher: Launcher): HookCommand {
  const { find, run } = posixLaunch(launcher, wiring.projectVariable);
  const words = hookWords(host, wiring, event);
  const notice = JSON.stringify(wiring.notice(notRunning(), event.name));
  const script = `${QUIET}${find}NODE_EXTRA_CA_CERTS= ${run} ${words} || ${onFailure(event, notice)}`;
  const posix = wiring.anyShell ? `exec sh -c ${shellWord(script)}` : script;
  return { posix, powershell: posix, either: posix };
}

/**
 * The steps of a shell script that runs `scars ARGS` and fails only on findings. A broken install exits 1 as well,
 * and is told apart by failing to print its version.
 */
export function gateSteps(launcher: Launcher, args: string): string[] {
  const { find, run } = posixLaunch(launcher);
  return [
    `${args.includes('$file') ? 'file=$1; ' : ''}${find}export NODE_EXTRA_CA_CERTS=`,
    `${run} ${args}`,
    `case $? in 0) exit 0 ;; 1) ${run} --version >/dev/null 2>&1 && exit 1 ;; esac`,
    `echo "${notRunning(launcher)}" >&2`,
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
  if (command.includes(PNP_FILE) || command.includes('yarn scars')) return 'pnp';
  return command.includes(`${PROJECT_PACKAGE}/${SCRIPT}`) ? 'project' : 'path';
}

/** The script that a command of ours starts by its absolute path. */
export function scriptIn(command: string): string | undefined {
  const word = !command.includes('exec sh -c')
    ? /"\$n" ((?:'[^']*'|\\'|[^\s'\\])+) (?:hook|check) /.exec(command)?.[1]
    : undefined;
  return word?.replace(/'([^']*)'|\\(')/g, '$1$2');
}
