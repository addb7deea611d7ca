// Hosts delete transcripts after a month. A summary of each run is kept, so that the next can show the change.
import { readState, writeState } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import { fingerprint } from '../../syntax/text.js';
import type { RetroReport, RetroSummary } from './types.js';

const VERSION = 1;
/** It bounds the file. Only the last runs are compared. */
const RUNS_KEPT = 200;

interface History {
  version: number;
  /** Oldest first. */
  runs: RetroSummary[];
}

/**
 * Saves this run and returns the last one whose result was different, so that running twice shows the same change
 * twice. Only runs with the same `scope` are compared.
 */
export function recordRun(project: Project, scope: string, report: RetroReport): RetroSummary | null {
  const file = join(project.stateDir, 'retro', `runs-${fingerprint(scope)}.json`);
  const stored = readState<History>(file);
  const runs = stored?.version === VERSION && Array.isArray(stored.runs) ? stored.runs : [];
  const summary: RetroSummary = {
    ts: new Date().toISOString(),
    sessions_scanned: report.sessions_scanned,
    totals: report.totals,
    patterns: report.patterns.map(({ title, occurrences }) => ({ title, occurrences })),
  };
  const differs = (run: RetroSummary): boolean =>
    JSON.stringify({ ...run, ts: '' }) !== JSON.stringify({ ...summary, ts: '' });
  const previous = runs.findLast(differs) ?? null;
  if (summary.sessions_scanned > 0 && previous === (runs.at(-1) ?? null)) {
    try {
      writeState(
        file,
        JSON.stringify({ version: VERSION, runs: [...runs, summary].slice(-RUNS_KEPT) } satisfies History),
      );
    } catch {
      report.problems.push({ file, message: 'It cannot be written, so the next run will not show the change.' });
    }
  }
  return previous;
}
