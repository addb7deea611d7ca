// The way from the walk into the PowerShell parser, which is loaded only when a command needs it.
import { pathOf } from './locate.js';
import { powershellLaunches, translatePowerShell } from './powershell/translate.js';
import type { Invocation } from './script.js';
import { CHARS_PER_STEP, type NodeResult, noOutcome, type ShellPlace } from './state.js';
import { spend, walkSource } from './walk.js';
import type { Launch } from './wrappers.js';

export const POWERSHELL_SCRIPT = /\.ps1$/i;
/** Its own program, or a cmdlet as the parser spells it. */
const OF_POWERSHELL = /^(?:pwsh|powershell|[A-Z][A-Za-z]+-[A-Z][A-Za-z]+)$/;
/** No host says when its terminal on Windows is Git Bash. A here-document, `then` or `do` does. */
const ONLY_POSIX = /<<|[;\n] *(?:then|do)\s+[^\s{]/;

export function walkPowerShell(text: string, place: ShellPlace): NodeResult {
  const { trace, shell } = place;
  spend(place, text.length / CHARS_PER_STEP);
  const translation = translatePowerShell(text);
  if (!translation) {
    trace.broken = true;
    return ONLY_POSIX.test(text) && place.via.length === 0 ? walkSource(text, place) : noOutcome();
  }
  // A pipeline fails when any of its stages does.
  shell.pipefail = true;
  for (const [code, written] of translation.asWritten) trace.asWritten.set(code, written);
  return walkSource(translation.source, place);
}

/** Undefined for a program that is not PowerShell's. */
export function cmdletLaunches(invocation: Invocation): Launch[] | undefined {
  if (!OF_POWERSHELL.test(invocation.program)) return undefined;
  return powershellLaunches(invocation, (word) => pathOf(word, invocation.cwd));
}
