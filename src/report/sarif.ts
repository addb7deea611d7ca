import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import { type CheckResult, isGrave, type ReportedFinding } from '../enforce/check/result.js';
import { packageVersion } from '../package.js';
import { remembered } from '../project/worlds/search.js';
import { fingerprint, oneLine } from '../syntax/text.js';
import { describeUnreviewed } from './findings.js';
import { lineHasher } from './line-hash.js';

/**
 * SARIF 2.1.0. `prefix` is the project's folder within its repository, with a closing slash. `read` gives a file as
 * code scanning reads it.
 */
export function toSarif(
  { findings, problems, unreviewed = [] }: CheckResult,
  prefix: string,
  read: (path: string) => string | undefined,
): Log {
  const hasherOf = remembered((path: string) => {
    const text = read(path);
    return text === undefined ? undefined : lineHasher(text);
  });
  const rules = [...new Map(findings.map((finding) => [finding.scar, toRule(finding)])).values()];
  const occurrences = new Map<string, number>();
  const results = findings.map((finding): Result => {
    // Stable when lines move. It stands in for the line's hash where there is no file, as for a commit message.
    const identity = fingerprint([finding.scar, finding.path, oneLine(finding.code)].join('\0'));
    occurrences.set(identity, (occurrences.get(identity) ?? 0) + 1);
    const own = `${identity}:${occurrences.get(identity)}`;
    const lineHash = finding.path && hasherOf(finding.path)?.(markedLine(finding) ?? 1);
    return {
      ruleId: finding.scar,
      ruleIndex: rules.findIndex(({ id }) => id === finding.scar),
      level: levelOf(finding),
      message: { text: literal(finding.commit ? `Commit ${finding.commit}: ${finding.message}` : finding.message) },
      locations: [toLocation(finding, prefix)],
      partialFingerprints: { primaryLocationLineHash: lineHash || own, 'scars/v1': own },
    };
  });
  const toolExecutionNotifications = [
    ...problems.map(({ file, message }) => ({
      level: 'warning' as const,
      message: { text: literal(`${file}: ${message}`) },
    })),
    ...unreviewed.map((group) => ({
      level: 'note' as const,
      message: { text: literal(`Not reviewed: ${describeUnreviewed(group)}`) },
    })),
  ];
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'scars', version: packageVersion(), rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        results,
      },
    ],
  };
}

function toRule(finding: ReportedFinding): ReportingDescriptor {
  const { scar, title, severity, dimension, calibrated } = finding;
  return {
    id: scar,
    shortDescription: { text: literal(title) },
    defaultConfiguration: { level: levelOf(finding) },
    properties: { severity, calibrated, tags: dimension ? [dimension] : [] },
  };
}

/** Null for a finding that has no line in the file as it is now. It is shown on the first. */
function markedLine({ line, removed }: ReportedFinding): number | null {
  return removed ? null : line;
}

function toLocation(finding: ReportedFinding, prefix: string): Location {
  const { path, code } = finding;
  const line = markedLine(finding);
  // Code scanning drops a result that has no file, so a commit message points at the scars.
  const uri = (prefix + (path ?? '.scars')).split('/').map(encodeURIComponent).join('/');
  const region = line === null ? { startLine: 1 } : { startLine: line, snippet: { text: code } };
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } };
}

function levelOf(finding: ReportedFinding): Result.level {
  if (isGrave(finding)) return 'error';
  return finding.severity === 'info' ? 'note' : 'warning';
}

/** In a SARIF message, `[text](target)` is a link. */
function literal(text: string): string {
  return text.replace(/\[([^\]]*)\](?=\()/g, '\\[$1\\]');
}
