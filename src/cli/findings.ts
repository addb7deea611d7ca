import type { CheckResult } from '../enforce/check/result.js';
import { openProject } from '../project/project.js';
import { formatAnnotations } from '../report/github.js';
import { toSarif } from '../report/sarif.js';
import type { Style } from '../report/style.js';
import { within } from '../syntax/paths.js';
import { EXIT, print, report } from './terminal.js';

/** Prints findings in any of their four formats, and sets the exit code. */
export function reportFindings<Result extends CheckResult>(
  format: string,
  result: Result,
  pretty: (result: Result, style: Style) => string[],
): void {
  if (format === 'sarif') print(JSON.stringify(toSarif(result, folderInRepository()), null, 2));
  else if (format === 'github') print(formatAnnotations(result, folderInRepository()));
  else report(format, result, pretty);
  process.exitCode = result.failed ? EXIT.findings : EXIT.clean;
}

/** GitHub takes paths from the top of the repository, which may lie above the project's root. */
function folderInRepository(): string {
  const { git, root } = openProject();
  const folder = git && within(git.top, root);
  return folder ? `${folder}/` : '';
}
