import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import { type CheckResult, isGrave, type ReportedFinding } from '../enforce/check/result.js';
import { packageVersion } from '../package.js';
import { fingerprint, oneLine } from '../syntax/text.js';

/** SARIF 2.1.0. `prefix` is the project's folder within its repository, with a closing slash. */
export function toSarif({ findings, problems }: CheckResult, prefix: string): Log {
  const rules = [...new Map(findings.map((finding) => [finding.scar, toRule(finding)])).values()];
  const occurrences = new Map<string, number>();
  const results = findings.map((finding): Result => {
    // Stable when lines move, so that a code-scanning alert keeps its history.
    const identity = fingerprint([finding.scar, finding.path, oneLine(finding.code)].join('\0'));
    occurrences.set(identity, (occurrences.get(identity) ?? 0) + 1);
    return {
      ruleId: finding.scar,
      ruleIndex: rules.findIndex(({ id }) => id === finding.scar),
      level: levelOf(finding),
      message: { text: literal(finding.commit ? `Commit ${finding.commit}: ${finding.message}` : finding.message) },
      locations: [toLocation(finding, prefix)],
      partialFingerprints: { 'scars/v1': `${identity}:${occurrences.get(identity)}` },
    };
  });
  const toolExecutionNotifications = problems.map(({ file, message }) => ({
    level: 'warning' as const,
    message: { text: literal(`${file}: ${message}`) },
  }));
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

function toLocation({ path, line, code, removed }: ReportedFinding, prefix: string): Location {
  // Code scanning drops a result that has no file, so a commit message points at the scars.
  const uri = (prefix + (path ?? '.scars')).split('/').map(encodeURIComponent).join('/');
  const region = line === null || removed ? { startLine: 1 } : { startLine: line, snippet: { text: code } };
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
