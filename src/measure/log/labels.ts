// Judgements on single fires. They are few and cost somebody's time, so they are never rolled up or removed.
import { appendRecords } from '../../project/files.js';
import type { Outcome } from '../../project/fire-log.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import { linesBackwards, parseLine } from './segments.js';

export interface Label {
  schema_version: 1;
  event_id: string;
  timestamp: string;
  /** A model's label never outranks the user's. */
  by: 'user' | 'model';
  /** Whether the fire was a real mistake. */
  correct: boolean;
  /** What a model made of the agent's next steps. */
  outcome?: Outcome;
  /** The client that was asked. */
  host?: string;
}

export type NewLabel = Omit<Label, 'schema_version' | 'timestamp'>;

export function isSettled(outcome: unknown): outcome is 'heeded' | 'ignored' | 'evaded' {
  return outcome === 'heeded' || outcome === 'ignored' || outcome === 'evaded';
}

function labelFile(project: Project): string {
  return join(project.stateDir, 'labels.jsonl');
}

export function addLabels(project: Project, labels: readonly NewLabel[]): void {
  const timestamp = new Date().toISOString();
  appendRecords(
    labelFile(project),
    labels.map((label): Label => ({ schema_version: 1, timestamp, ...label })),
  );
}

/** The label that holds for each fire, by the fire's id. */
export function readLabels(project: Project): Map<string, Label> {
  const labels = new Map<string, Label>();
  for (const line of linesBackwards(labelFile(project))) {
    const label = parseLine(line) as Label | undefined;
    if (typeof label?.event_id !== 'string' || typeof label.correct !== 'boolean') continue;
    if ((label.by !== 'user' && label.by !== 'model') || !isSettled(label.outcome ?? 'heeded')) continue;
    const later = labels.get(label.event_id);
    if (!later || (later.by === 'model' && label.by === 'user')) labels.set(label.event_id, label);
  }
  return labels;
}
