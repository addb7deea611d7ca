// The shell calls of the stored conversations, with only what is needed to tell misuse from bad luck.
import type { Problem } from '../../errors.js';
import type { CallResult, EntryOf, TranscriptHost } from '../../hosts/transcripts/types.js';
import type { Project } from '../../project/project.js';
import { type Checkout, checkoutFinder } from '../../prove/rewind/checkouts.js';
import { readWindow } from '../../prove/rewind/transcripts.js';
import type { TranscriptWindow } from '../../prove/rewind/types.js';
import type { Evidence } from '../../scar/types.js';
import { dayOf } from '../../syntax/dates.js';
import { resolve } from '../../syntax/paths.js';
import { safeQuote } from '../../syntax/secrets.js';
import { tryParseShell } from '../../syntax/shell/parse.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { oneLine } from '../../syntax/text.js';
import { complaintsIn, type ErrorComplaint } from './complaints.js';

export interface ShellCall {
  session: string;
  host: TranscriptHost;
  time: number;
  command: string;
  shell?: 'powershell';
  /** Absolute. */
  cwd: string;
  checkout: Checkout;
  status: CallResult['status'];
  complaints: ErrorComplaint[];
  /** The host stopped it because nobody had approved it, and no rule or hook forbade it. */
  unapproved: boolean;
  /** The conversation's next shell call, when no edit came between. */
  next?: ShellCall;
}

const UNAPPROVED = /requires? approval|haven't granted it yet/;
const EDITS = new Set(['write', 'edit', 'patch', 'notebook', 'delete']);
const QUOTE_CHARS = 200;
/** Enough quotes to show that it recurs, and few enough to read. */
const MOST_EVIDENCE = 3;

/** Latest first. */
export function readShellCalls(project: Project, window: TranscriptWindow, problems: Problem[]): ShellCall[] {
  const checkoutOf = checkoutFinder(project);
  const calls: ShellCall[] = [];
  for (const { transcript, entries } of readWindow(project, window, problems)) {
    let previous: ShellCall | undefined;
    for (const { entry, counts } of entries) {
      if (entry.kind !== 'call' || !counts) continue;
      const checkout = checkoutOf(entry.cwd ?? transcript.cwd);
      for (const action of entry.actions) {
        if (EDITS.has(action.kind)) previous = undefined;
        if (action.kind !== 'command') continue;
        const cwd = resolve(entry.cwd ?? checkout.root, action.cwd);
        const call = {
          ...outcomeOf(entry),
          host: transcript.host,
          command: action.command,
          shell: action.shell,
          cwd,
          checkout,
        };
        if (previous?.session === call.session) previous.next = call;
        calls.push(call);
        previous = call;
      }
    }
  }
  return calls.sort((a, b) => b.time - a.time);
}

export function invocationsIn({ command, cwd, shell }: ShellCall): Invocation[] {
  return tryParseShell(command, cwd, shell)?.invocations ?? [];
}

export function countSessions(calls: readonly ShellCall[]): number {
  return new Set(calls.map(({ session }) => session)).size;
}

/** One quote from each of the latest conversations. */
export function evidenceFrom(sayings: readonly { time: number; session: string; quote: string }[]): Evidence[] {
  return sayings
    .filter(({ session }, index) => sayings.findIndex((other) => other.session === session) === index)
    .slice(0, MOST_EVIDENCE)
    .map(({ time, session, quote }) => ({
      date: dayOf(time),
      source: 'transcript',
      ref: safeQuote(session, QUOTE_CHARS),
      quote: oneLine(safeQuote(quote, QUOTE_CHARS)),
    }));
}

function outcomeOf({
  session,
  time,
  result,
}: EntryOf<'call'>): Omit<ShellCall, 'host' | 'command' | 'cwd' | 'checkout'> {
  const status = result.background ? 'unknown' : result.status;
  const hasOutput = status === 'ok' || status === 'failed' || status === 'unknown';
  return {
    session,
    time,
    status,
    // A copy, because a slice would keep the whole output alive.
    complaints: hasOutput ? structuredClone(complaintsIn(result.output)) : [],
    unapproved: status === 'denied' && UNAPPROVED.test(result.output.slice(0, QUOTE_CHARS)),
  };
}
