// The reason that a user types when they refuse a call reaches no hook, so it is fetched from the host's transcript.
import type { Action } from '../../engine/actions.js';
import { HOSTS } from '../../hosts/hosts.js';
import { findTranscripts, readTranscript } from '../../hosts/transcripts/index.js';
import type { Transcript, TranscriptHost } from '../../hosts/transcripts/types.js';
import { statOf } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { DAY_MS } from '../../syntax/dates.js';
import { basename } from '../../syntax/paths.js';
import { promptLine } from './prompt.js';
import { maskedAction, type PromptPlace, readTrail, type TrailLineOf, trailFile } from './trail.js';

/** The lines for the reasons that the trail lacks. `calls` are those that never ended, and `file` is the transcript if it is known. */
export function refusalLines(
  project: Project,
  place: PromptPlace,
  calls: readonly TrailLineOf<'call'>[],
  file: string | undefined,
): TrailLineOf<'prompt'>[] {
  if (!HOSTS.find(({ name }) => name === place.host)?.transcripts?.recordsFeedback) return [];
  const known = new Set(
    readTrail(trailFile(project, place.session)).flatMap((line) => (line.t === 'prompt' ? line.id : [])),
  );
  const entries = transcriptsOf(project, place, file, calls[0]?.time).flatMap((transcript) => {
    const own = [];
    for (const entry of readTranscript(transcript, undefined, { brief: true }))
      if (
        !entry.agent &&
        (entry.kind === 'prompt' ? entry.via === 'refusal' : entry.kind === 'call' && entry.result.status === 'refused')
      )
        own.push(entry);
    return own;
  });
  const left = [...calls];
  // From the end, since the transcript also holds the refusals of earlier turns.
  return entries.toReversed().flatMap((entry, index, latestFirst) => {
    const refused = latestFirst[index + 1];
    if (entry.kind !== 'prompt' || refused?.kind !== 'call') return [];
    const at = left.findLastIndex(({ actions }) => subjectOf(actions) === subjectOf(refused.actions.map(maskedAction)));
    const [call] = at === -1 ? [] : left.splice(at, 1);
    const line = call && promptLine(entry.text, place, call.time);
    return line && !known.has(line.id) ? { ...line, refuses: call.key } : [];
  });
}

/** What a call is known by in both records. A host may make a path absolute for its hooks alone. */
function subjectOf([action]: readonly Action[]): string | undefined {
  if (!action) return undefined;
  return 'path' in action ? basename(action.path) : action.kind === 'command' ? action.command : action.kind;
}

function transcriptsOf(
  project: Project,
  { host, session }: PromptPlace,
  file: string | undefined,
  since = 0,
): Transcript[] {
  const stats = file ? statOf(file) : undefined;
  if (file && stats?.isFile())
    return [{ host: host as TranscriptHost, file, bytes: stats.size, modified: stats.mtimeMs, version: '' }];
  const { transcripts } = findTranscripts(project, { since: since - DAY_MS });
  return transcripts.filter((each) => each.host === host && (each.session ?? each.file).includes(session));
}
