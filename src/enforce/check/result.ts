import { coversPath } from '../../engine/coverage.js';
import type { Finding } from '../../engine/judge.js';
import { triggerKind } from '../../engine/kinds.js';
import { distinctProblems, type Problem } from '../../errors.js';
import type { Project } from '../../project/project.js';
import { displayProblems } from '../../project/scars.js';
import {
  type Evidence,
  isAtLeast,
  isNote,
  type Level,
  type Scar,
  SEVERITIES,
  type Severity,
} from '../../scar/types.js';
import { safeQuote } from '../../syntax/secrets.js';

const LONGEST_CODE = 400;

export interface ReportedFinding {
  scar: string;
  title: string;
  level: Level;
  severity: Severity;
  /** The scar's category. */
  dimension: string | null;
  message: string;
  /** Relative to the root, with forward slashes. Null for a commit message. */
  path: string | null;
  /** Null when the finding is about a whole file or a message. */
  line: number | null;
  /** The matched text, with secrets masked. */
  code: string;
  /** The whole of its first line. */
  context?: string;
  /** For a commit message: the commit. */
  commit?: string;
  /** The code was removed, and `line` is where it stood. */
  removed?: boolean;
  /** Its scar has `once`. It is listed as a warning, and fails nothing. */
  reminder?: boolean;
  /** False for the built-in checklist. */
  calibrated: boolean;
  /** Where its scar was learned. */
  evidence: Evidence[];
}

/** Files that some of the checklist did not look at. */
export interface Unreviewed {
  /** `skipped` are tests, examples, media and vendored files; `unread` are generated, ignored, minified or not text. */
  reason: 'skipped' | 'unread' | 'language';
  /** With that reason, the language that the checks do not know. Null when scars does not know it either. */
  language: string | null;
  /** The checks that did run. */
  checked_for: string[];
  paths: string[];
}

export interface CheckResult {
  findings: ReportedFinding[];
  /** The notes whose paths cover the change. */
  notes: { scar: string; message: string }[];
  problems: Problem[];
  /** Whether the exit code is 1: some finding is grave enough, or `broken` is set. */
  failed: boolean;
  /** Only with `strict`: one of the problems keeps a scar from running. */
  broken?: boolean;
  /** Only from `review`. */
  unreviewed?: Unreviewed[];
  checked: { files: number; scars: number };
}

export function toReported({ scar, level, message, path, line, code, context, trigger }: Finding): ReportedFinding {
  return {
    scar: scar.id,
    title: scar.title,
    level: scar.once && isAtLeast(level, 'warn') ? 'warn' : level,
    severity: scar.severity,
    dimension: scar.category ?? null,
    message,
    path: path ?? null,
    line: line ?? null,
    code: safeQuote(code, LONGEST_CODE),
    context: context && safeQuote(context, LONGEST_CODE),
    removed: triggerKind(trigger).side === 'before' || undefined,
    reminder: scar.once && true,
    calibrated: scar.origin !== 'builtin',
    evidence: scar.evidence,
  };
}

export function byPlace(a: ReportedFinding, b: ReportedFinding): number {
  const [left, right] = [a.path ?? '', b.path ?? ''];
  return left === right ? (a.line ?? 0) - (b.line ?? 0) || a.scar.localeCompare(b.scar) : left < right ? -1 : 1;
}

export function bySeverity(a: ReportedFinding, b: ReportedFinding): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || byPlace(a, b);
}

export function notesCovering(scars: readonly Scar[], paths: readonly string[]): CheckResult['notes'] {
  return scars
    .filter((scar) => isNote(scar) && isAtLeast(scar.level, 'warn') && paths.some((path) => coversPath(scar, path)))
    .map(({ id, message }) => ({ scar: id, message }));
}

/** Each once, and in one order however the work was shared out. */
export function problemsOf(project: Project, parts: readonly { problems: readonly Problem[] }[]): Problem[] {
  const problems = displayProblems(
    project,
    parts.flatMap((part) => part.problems),
  );
  return distinctProblems(problems).sort((a, b) => (a.file === b.file ? 0 : a.file < b.file ? -1 : 1));
}

/** Such a finding fails a review, and is an error to GitHub and in SARIF. */
export function isGrave({ level, severity, reminder }: ReportedFinding): boolean {
  return !reminder && (level === 'block' || severity === 'critical');
}
