// The shell text that the installed command sources. It prints the resident's answer and exits, or else it returns,
// and the command starts the cold hook. Each program that it started would cost a millisecond, so there are only two.
import { shellWord } from '../../hosts/shell-word.js';
import { filesOf, SLOTS } from './folder.js';

/** A call that the resident has not begun by then is withdrawn. */
export const WAIT_SECONDS = 0.5;
/** One that it has not finished by then ends it. This outlasts a git that times out, and leaves the cold hook time. */
export const HUNG_SECONDS = 8;
/** The resident's answer to a call that is not its to judge. */
export const DECLINED = 'cold';

export interface ClientParts {
  folder: string;
  pid: number;
  cat: string;
  sleep: string;
  /** Whether /proc shows the files that a process holds. */
  hasProc: boolean;
}

/** Opening a pipe for both reading and writing never waits. `command` keeps a failed `exec` from ending the shell. */
export function clientScript({ folder, pid, cat, sleep, hasProc }: ClientParts): string {
  const files = filesOf('$scars_folder');
  const { bell, late } = files;
  const [call, taken, answer] = [files.call, files.taken, files.answer].map((file) => file('$scars_slot'));
  return `# Written by scars for one run of an agent. It ends its resident if it is changed.
scars_folder=${shellWord(folder)}
scars_lives() { ${hasProc ? `[ /proc/${pid}/fd/0 -ef "${bell}" ]` : `kill -0 ${pid}`}; }
scars_lives && [ ! -e "${late}" ] || return 0

set -C
for scars_slot in ${SLOTS.join(' ')} none; do
  [ $scars_slot = none ] || echo $$ >"${call}" && break
done
set +C
[ $scars_slot != none ] && scars_payload=$(${shellWord(cat)}) || return 0

scars_open() { command exec 3<>"${answer}" 4<"${answer}"; }

# The timer is the pipe's only lasting writer, so a read ends when it does.
scars_start_timer() {
  ${shellWord(sleep)} ${WAIT_SECONDS} >&3 3>&- 4<&- &
  scars_timer=$!
  exec 3>&-
}

# It succeeds when the call is declined, and fails when the time is up. A line for another id is a killed client's.
scars_receive() {
  while IFS= read -r scars_line <&4; do
    case $scars_line in "$$ "*)
      [ -z "$scars_timer" ] || { kill -9 $scars_timer; wait $scars_timer; }
      [ "$scars_line" = "$$ ${DECLINED}" ] && return
      [ "$scars_line" = "$$ " ] || printf '%s\\n' "\${scars_line#* }"
      exit 0
    esac
  done
  scars_timer=
  return 1
}

scars_ask() {
  { printf '%s\\0' "$PWD" "$*" && export -p && printf '\\0%s' "$scars_payload"; } >>"${call}" || return
  scars_open && echo $scars_slot $$ 1<>"${bell}" || return
  scars_start_timer
  scars_receive && return
  if (set -C; true >"${taken}"); then true >"${late}"; return; fi
  scars_waits=1
  while [ -e "${taken}" ] && scars_lives; do
    [ $((scars_waits += 1)) -le ${HUNG_SECONDS / WAIT_SECONDS} ] || { kill -9 ${pid}; break; }
    scars_open || break
    scars_start_timer
    scars_receive && return
  done
  scars_receive
}

scars_cold() { printf '%s\\n' "$scars_payload" | "$@"; }

scars_ask "$@"
exec 3>&- 4<&-
set -- scars_cold "$@"
`;
}
