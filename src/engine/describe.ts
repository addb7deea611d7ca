// The parts of a scar, as they are named to a user.
import type { CommandMatcher, Content, RunKind, WantedRun } from '../scar/types.js';
import type { Globs } from '../syntax/globs.js';
import type { Pattern } from '../syntax/regex/pattern.js';

const RUNNERS: Record<RunKind, string> = {
  tests: 'the test suite',
  build: 'the build',
  lint: 'the linter',
  types: 'the type check',
  format: 'the formatter',
};

export function describeRun(wanted: WantedRun): string {
  return 'matcher' in wanted ? describeCommand(wanted.matcher) : RUNNERS[wanted.runKind];
}

export function describePattern({ source }: Pattern): string {
  return `/${source}/`;
}

export function describeGlobs({ patterns }: Globs): string {
  return patterns.join(', ');
}

export function describeContent(content: Content): string {
  if (content.kind === 'text') return describePattern(content.pattern);
  const { pattern } = content.query.rule;
  return typeof pattern === 'string' ? `\`${pattern.trim()}\`` : 'its code rule';
}

export function describeCommand({ run, line }: CommandMatcher): string {
  return line
    ? `a line that matches ${describePattern(line)}`
    : run.map((words) => `\`${words.join(' ')}\``).join(' or ');
}
