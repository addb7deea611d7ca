// What worked instead: a changed form of a failed command, soon after it and with no edit between.
import { shapeOf } from '../../notice/retro/scan/calls.js';
import { safeQuote } from '../../syntax/secrets.js';
import { isRehearsal } from '../../syntax/shell/match.js';
import { callOf } from '../../syntax/shell/options.js';
import { onlyReads } from '../../syntax/shell/read-only.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { invocationsIn, type ShellCall } from './calls.js';
import type { ErrorComplaint } from './complaints.js';

export interface Failure {
  call: ShellCall;
  invocation: Invocation;
  complaint: ErrorComplaint;
}

export interface Recovery {
  /** The whole command, masked. */
  command: string;
  /** What takes the place of the missing program or task. */
  lead?: string;
}

/** A call that comes later than this is about something else. */
const CALLS_AHEAD = 5;
/** The command goes into a scar's message whole, or not at all. */
const COMMAND_CHARS = 120;
/** A scar must never advise forcing a way past a refusal. */
const FORCES = /(?:^|\s)(?:sudo|--force|--no-verify|--break-system-packages)(?:\s|$)/;

/** The recovery that most of the failures had. `isSame` tells a command that is still the mistake. */
export function commonRecovery(
  failures: readonly Failure[],
  isSame: (invocation: Invocation, call: ShellCall) => boolean,
): Recovery | undefined {
  const found = failures.flatMap((failure) => recoveryOf(failure, isSame) ?? []);
  const votes = ({ lead }: Recovery): number => found.filter((other) => other.lead === lead).length;
  const [best] = found.toSorted((a, b) => votes(b) - votes(a) || a.command.length - b.command.length);
  // Any task may follow a missing one by chance, so it must have done so twice.
  const isTask = ['script', 'subcommand'].includes(failures[0]?.complaint.kind ?? '');
  return best && (!isTask || votes(best) > 1) ? best : undefined;
}

function recoveryOf(
  failure: Failure,
  isSame: (invocation: Invocation, call: ShellCall) => boolean,
): Recovery | undefined {
  let call = failure.call.next;
  for (let ahead = 0; call && ahead < CALLS_AHEAD; ahead++, call = call.next) {
    if (call.status !== 'ok' || call.complaints.length > 0) continue;
    for (const invocation of invocationsIn(call)) {
      const { text } = invocation.via.find((wrapper) => !/sh$/.test(wrapper.program)) ?? invocation;
      const command = text.replace(/\s+2>\S+$/, '');
      const isShowable = !/[\n`]/.test(command) && safeQuote(command, COMMAND_CHARS) === command;
      if (!isShowable || FORCES.test(command) || isRehearsal(invocation) || isSame(invocation, call)) continue;
      const variant = variantOf(failure, invocation, command);
      if (variant) return { command, ...variant };
    }
  }
  return undefined;
}

function variantOf(
  { invocation: failed, complaint }: Failure,
  tried: Invocation,
  command: string,
): Pick<Recovery, 'lead'> | undefined {
  switch (complaint.kind) {
    case 'program':
      return standIn(failed, tried, command);
    case 'script':
    case 'subcommand': {
      const isSibling =
        tried.program === failed.program && callOf(tried).operands.length >= callOf(failed).operands.length;
      return isSibling ? { lead: command } : undefined;
    }
    case 'flag':
    case 'field':
      return tried.program === failed.program && (shapeOf(tried) === shapeOf(failed) || sharesOperand(failed, tried))
        ? {}
        : undefined;
    case 'tags':
      return shapeOf(tried) === shapeOf(failed) && sharesPackage(failed, tried) ? {} : undefined;
    default:
      return undefined;
  }
}

/** `python3` for `python`, `uv run pytest` for `pytest`, or another program with the same arguments. */
function standIn(failed: Invocation, tried: Invocation, command: string): Pick<Recovery, 'lead'> | undefined {
  const words = command.split(/\s+/);
  const name = failed.program;
  const isNamesake =
    tried.program.replace(/[\d.]+$/, '') === name.replace(/[\d.]+$/, '') || tried.program === `g${name}`;
  if (isNamesake && words.includes(tried.file))
    return { lead: words.slice(0, words.indexOf(tried.file) + 1).join(' ') };
  const module = words.findIndex((word, index) => word === name && words[index - 1] === '-m');
  if (module !== -1) return { lead: words.slice(0, module + 1).join(' ') };
  const count = failed.args.length;
  const hasSameArguments = count > 0 && tried.args.slice(-count).join('\0') === failed.args.join('\0');
  if (!hasSameArguments || (onlyReads(tried) && tried.program !== 'grep')) return undefined;
  return { lead: [tried.file, ...tried.args.slice(0, -count)].join(' ') };
}

function sharesPackage(failed: Invocation, tried: Invocation): boolean {
  return failed.args.some((arg) => arg.startsWith('./') && tried.args.includes(arg));
}

function sharesOperand(failed: Invocation, tried: Invocation): boolean {
  const [first] = callOf(failed).operands;
  return onlyReads(failed) && failed.program !== 'git' && first !== undefined && tried.args.includes(first.value);
}
