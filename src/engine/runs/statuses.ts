// Some runners close their output with their own status, which then shows where a pipe or the host hides it.
import { callOf } from '../../syntax/shell/options.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { stripEscapes } from '../../syntax/text.js';

/** A closing line stands this near the end. */
const OUTPUT_CHARS = 4000;

/** How each runner's line begins when it has passed, and when it has failed. */
const CLOSING_LINES: Record<string, [passed: string, failed: string]> = {
  gradle: ['BUILD SUCCESSFUL', 'BUILD FAILED'],
  mvn: ['(?:\\[INFO\\] )?BUILD SUCCESS', '(?:\\[\\w+\\] )?BUILD FAILURE'],
  ant: ['BUILD SUCCESSFUL', 'BUILD FAILED'],
  sbt: ['\\[success\\] (?:Total|elapsed) time', '\\[error\\] (?:Total|elapsed) time'],
  bazel: [
    'INFO: Build completed successfully',
    '(?:ERROR|FAILED): Build did NOT complete|INFO: Build completed, \\d+ tests? FAILED',
  ],
  turbo: ['Tasks: +([1-9]\\d*) successful, \\1 total', 'Failed: +\\S+#'],
  nx: ['(?:> +)?NX +Successfully ran target', '(?:> +)?NX +(?:Running|Ran) targets? .*(?:failed|[1-9]\\d* failures?)'],
  lerna: ['(?:> +)?Lerna \\(powered by Nx\\) +Successfully ran target', 'lerna ERR!'],
  tox: ['congratulations :\\)', 'evaluation failed :\\('],
  nox: ['nox > Session \\S+ was successful', 'nox > Session \\S+ failed'],
};

/** Whether the run passed, by its own closing line. */
export function statusShown(invocation: Invocation, output: string): boolean | undefined {
  const { program } = callOf(invocation);
  const [passed, failed] = (Object.hasOwn(CLOSING_LINES, program) && CLOSING_LINES[program]) || [];
  if (!passed || !failed) return undefined;
  const end = stripEscapes(output.slice(-OUTPUT_CHARS));
  const shows = (line: string): boolean => new RegExp(`^ *(?:${line})`, 'm').test(end);
  return shows(failed) ? false : shows(passed) || undefined;
}
