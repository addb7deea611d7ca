// A trail as the entries of a transcript, so that briefs and proofs read both alike.
import type { CallResult, Entry } from '../../hosts/transcripts/types.js';
import type { TrailLine, TrailLineOf } from './trail.js';

/** A mistake is often noticed a turn late. */
const TURNS_OBJECTED_TO = 2;

/** The reason for a refusal is read later, and goes back to its call. A line that two hooks both wrote counts once. */
export function inOrder(lines: readonly TrailLine[]): TrailLine[] {
  const reasons = new Map(lines.flatMap((line) => (line.t === 'prompt' && line.refuses ? [[line.refuses, line]] : [])));
  const nameOf = (line: TrailLine | undefined): string => JSON.stringify({ ...line, time: 0 });
  return lines.flatMap((line, at) => {
    if ((line.t === 'prompt' && line.refuses) || nameOf(line) === nameOf(lines[at - 1])) return [];
    const reason = line.t === 'call' ? reasons.get(line.key) : undefined;
    if (reason?.refuses) reasons.delete(reason.refuses);
    return reason ? [line, reason] : line;
  });
}

export function entriesOfTrail(trail: readonly TrailLine[], session: string): Entry[] {
  const lines = inOrder(trail);
  const results = new Map(lines.flatMap((line) => (line.t === 'result' ? [[line.key, line]] : [])));
  return lines.flatMap((line, at): Entry[] => {
    const context = { id: `${session} ${at}`, time: line.time, session };
    if (line.t === 'result') return [];
    if (line.t === 'reply') return line.text ? [{ ...context, kind: 'reply', text: line.text }] : [];
    if (line.t === 'prompt')
      return [
        {
          ...context,
          id: line.id,
          kind: 'prompt',
          text: line.text,
          cwd: line.cwd,
          via: line.refuses ? 'refusal' : undefined,
        },
      ];
    const result = { status: statusOf(line, results.get(line.key)), output: '' };
    return [{ ...context, kind: 'call', cwd: line.cwd, tool: line.tool, actions: line.actions, result }];
  });
}

function statusOf(call: TrailLineOf<'call'>, result: TrailLineOf<'result'> | undefined): CallResult['status'] {
  if (call.denied) return 'denied';
  if (!result) return 'refused';
  return result.ok === undefined ? 'unknown' : result.ok ? 'ok' : 'failed';
}

/** For the prompt `entries[at]`: from the last turns in which the agent called a tool, to the end of its redo. */
export function workAround(entries: readonly Entry[], at: number): { start: number; end: number } {
  let start = at;
  for (let turns = 0; turns < TURNS_OBJECTED_TO && start > 0; turns++) {
    const call = entries.findLastIndex(({ kind }, index) => index < start && kind === 'call');
    start = Math.max(
      0,
      entries.findLastIndex(({ kind }, index) => index < call && kind === 'prompt'),
    );
  }
  const next = entries.findIndex((entry, index) => index > at && entry.kind === 'prompt');
  return { start, end: next === -1 ? entries.length : next };
}
