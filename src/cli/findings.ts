import fs from 'node:fs';
import type { CheckResult } from '../enforce/check/result.js';
import { tryReadInside } from '../project/links.js';
import { openProject, type Project } from '../project/project.js';
import { formatAnnotations } from '../report/github.js';
import { toSarif } from '../report/sarif.js';
import type { Style } from '../report/style.js';
import { join, within } from '../syntax/paths.js';
import { EXIT, print, report } from './terminal.js';

/** Prints findings in any of their four formats, and sets the exit code. */
export function reportFindings<Result extends CheckResult>(
  format: string,
  result: Result,
  pretty: (result: Result, style: Style) => string[],
): void {
  if (format === 'sarif') {
    const project = openProject();
    const log = toSarif(result, folderInRepository(project), (path) => textAsScanned(project, path));
    print(JSON.stringify(log, null, 2));
  } else if (format === 'github') print(formatAnnotations(result, folderInRepository(openProject())));
  else report(format, result, pretty);
  process.exitCode = result.failed ? EXIT.findings : EXIT.clean;
}

/** Code scanning takes every file for UTF-8, and a byte order mark for a character. */
function textAsScanned(project: Project, path: string): string | undefined {
  const file = join(project.root, path);
  return typeof tryReadInside(project, file) === 'string' ? fs.readFileSync(file, 'utf8') : undefined;
}

/** GitHub takes paths from the top of the repository, which may lie above the project's root. */
function folderInRepository({ git, root }: Project): string {
  const folder = git && within(git.top, root);
  return folder ? `${folder}/` : '';
}
