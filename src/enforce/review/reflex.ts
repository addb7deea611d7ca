import type { ChangeEvent } from '../../engine/events.js';
import type { World } from '../../engine/world.js';
import { ScarsError } from '../../errors.js';
import { openProject, type Project, type ProjectOptions } from '../../project/project.js';
import { loadScars, type ScarFileOption } from '../../project/scars.js';
import { workingTree } from '../../project/worlds/working-tree.js';
import { type DiffFile, parseDiff, wholeSides } from '../../syntax/diff.js';
import { resolve, within } from '../../syntax/paths.js';
import { checkable, judgeChanges } from '../check/judge-changes.js';
import { byPlace, type CheckResult, notesCovering, problemsOf, type ReportedFinding } from '../check/result.js';

export interface ReflexOptions extends ProjectOptions, ScarFileOption {
  /** The text of a unified diff. */
  diff: string;
}

/** Judges what a diff adds by the project's scars. The diff need not be applied, or belong to this project. */
export async function reflexCheck(options: ReflexOptions): Promise<CheckResult> {
  const files = parseDiff(withLineFeeds(options.diff));
  if (files.length === 0 && options.diff.trim() !== '')
    throw new ScarsError(
      'This is not a unified diff: it has no --- and +++ lines followed by a hunk.',
      'Give the output of `git diff` or `diff -u`, or judge a source file with `scars review`.',
    );
  const project = openProject(options);
  const catalog = await loadScars(project, options);
  const scars = checkable(catalog.scars);
  const placed = files.map((file) => ({ ...file, path: localPath(project, file.path) }));
  const paths = [...new Set(placed.map(({ path }) => path))];
  const world = { ...workingTree(project, catalog.config), changed: () => paths };
  const parts = [];
  for (const file of placed) {
    const change = changeOf(file, world);
    const { findings, problems } = await judgeChanges(scars, { world, changes: () => [change], otherTexts: () => [] });
    parts.push({
      findings: change.partial ? findings.map((finding) => renumbered(finding, file)) : findings,
      problems,
    });
  }
  const findings = parts.flatMap((part) => part.findings).sort(byPlace);
  return {
    findings,
    notes: notesCovering(catalog.scars, paths),
    problems: problemsOf(project, [catalog, ...parts]),
    failed: findings.some(({ level }) => level === 'block'),
    checked: { files: paths.length, scars: scars.length },
  };
}

/** Without its line feeds, a diff would pass for the header of a change with no lines, and so for a clear one. */
function withLineFeeds(diff: string): string {
  const text = diff.trimEnd().includes('\n') ? diff : diff.replaceAll('\r', '\n');
  if (/^\uFEFF?diff --git .*@@ -\d[\d,]* \+\d/m.test(text))
    throw new ScarsError(
      'The diff cannot be read: its lines were joined into one.',
      'Pipe it from `git diff`, or put the variable that holds it in double quotes.',
    );
  return text;
}

/**
 * Git names a file from the top of the repository, and `diff -u` as it was typed. One from elsewhere is still judged.
 */
function localPath({ root, git }: Project, written: string): string {
  return within(root, resolve(git?.top ?? root, written)) || written.replace(/^(?:[A-Za-z]:|\.{0,2}[/\\])+/, '');
}

/** A hunk alone may not parse. So the whole file is judged, when the one on disk is a side of this diff. */
function changeOf(file: DiffFile, world: World): ChangeEvent {
  const { path, from, before, after } = file;
  const text = world.read?.(path);
  const whole = before === null || after === null ? file : typeof text === 'string' && wholeSides(file, text);
  return whole
    ? { kind: 'change', path, from, before: whole.before, after: whole.after }
    : { kind: 'change', path, from, before, after, partial: true };
}

function renumbered(finding: ReportedFinding, { beforeLines, afterLines }: DiffFile): ReportedFinding {
  const numbers = finding.removed ? beforeLines : afterLines;
  return { ...finding, line: finding.line && (numbers[finding.line - 1] ?? null) };
}
