// The result of `retro`. Every text in it is masked, and every `ts` is an ISO date and time.
import type { Problem } from '../../errors.js';
import type { TranscriptHost } from '../../hosts/transcripts/types.js';
import type { Reason } from './signals/index.js';

export interface RetroTotals {
  user_msgs: number;
  tool_calls: number;
  corrections: number;
  admissions: number;
  rule_requests: number;
  interrupts: number;
  nudges: number;
  denials: number;
  errors: number;
  retry_loops: number;
  repeated_instruction_clusters: number;
  abandoned_after_failure: number;
}

export interface RetroQuote {
  ts: string;
  text: string;
  session: string;
}

export interface RetroCallCount {
  tool: string;
  key: string;
  count: number;
}

export interface RetroSession extends Omit<RetroTotals, 'repeated_instruction_clusters' | 'abandoned_after_failure'> {
  id: string;
  host: TranscriptHost;
  title: string | null;
  start: string;
  cwd: string | null;
  first_prompt: string | null;
  abandoned: boolean;
  /** A weighted sum of the counts, for ranking. */
  friction: number;
}

export type RuleStatus = 'missing' | 'ignored' | 'addressed' | 'unknown';

export interface RetroPattern {
  /** `file` and `loop` are no longer given. */
  kind:
    | 'correction'
    | 'rule'
    | 'instruction'
    | 'routine'
    | 'false-done'
    | 'file'
    | 'command'
    | 'loop'
    | 'refusal'
    | 'nudge';
  title: string;
  occurrences: number;
  sessions: number;
  evidence: { ts: string; session: string; quote: string }[];
  /** Ids for `scars lessons ID`, each of which shows an occasion with what came before and after. */
  lessons: string[];
  fix: string;
  rule_status: RuleStatus;
  /** The written rule that matches. `date` is null when git cannot tell. */
  rule: { file: string; line: number; text: string; date: string | null } | null;
}

/** What is kept of a run. */
export interface RetroSummary {
  ts: string;
  sessions_scanned: number;
  totals: RetroTotals;
  patterns: Pick<RetroPattern, 'title' | 'occurrences'>[];
}

export interface RetroReport {
  schema_version: 3;
  project: string;
  all_projects: boolean;
  window_days: number;
  sessions_scanned: number;
  /** `limit` left out some conversations. */
  truncated: boolean;
  bad_lines: number;
  /** Files and folders that could not be read. */
  problems: Problem[];
  /** Conversations by host. */
  hosts: Partial<Record<TranscriptHost, number>>;
  totals: RetroTotals;
  patterns: RetroPattern[];
  went_well: string | null;
  /** The last run over the same window whose result was different. */
  previous: RetroSummary | null;
  corrections: (RetroQuote & { score: number; reasons: Reason[]; after_interrupt: boolean })[];
  admissions: { ts: string; user_text: string | null; admission: string; session: string }[];
  rule_requests: RetroQuote[];
  repeated_instructions: { count: number; sessions: number; examples: RetroQuote[] }[];
  errors: { ts: string; tool: string; key: string; example: string; session: string }[];
  denials_top: RetroCallCount[];
  error_loops: (RetroCallCount & { example: string })[];
  retry_loops: (RetroCallCount & { session: string })[];
  top_correction_terms: { term: string; count: number }[];
  sessions: RetroSession[];
}
