import type { ChangeEvent } from '../../engine/events.js';
import type { World } from '../../engine/world.js';
import { ScarsError } from '../../errors.js';
import { type Layer, layersAround, layersInside, mergeLayers, pathIn } from '../../project/layers.js';
import { openProject, type Project, type ProjectOptions } from '../../project/project.js';
import type { ScarFileOption } from '../../project/scars.js';
import { workingTree } from '../../project/worlds/working-tree.js';
import { type DiffFile, parseDiff, wholeSides } from '../../syntax/diff.js';
import { isAbsolute, resolve, within } from '../../syntax/paths.js';
import { checkable, type Judged, judgeChanges, mergeJudged } from '../check/judge-changes.js';
import { judgeByLayer } from '../check/layers.js';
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
  const placed = files.map((file) => ({ ...file, path: localPath(project, file.path) }));
  const paths = [...new Set(placed.map(({ path }) => path))];
  const around = await layersAround(project, options);
  const layers: [Layer, ...Layer[]] = [...around, ...(await layersInside(around[0], paths))];
  const catalog = mergeLayers(layers);
  const seenBy = (layer: Layer): DiffFile[] =>
    placed
      .map((file) => ({ ...file, path: pathIn(layer.project, project, file.path) }))
      .filter(({ path }) => !isAbsolute(path));
  const judged = await judgeByLayer(project, layers, (layer) => judgeDiff(layer, seenBy(layer)));
  const findings = judged.findings.sort(byPlace);
  return {
    findings,
    notes: layers.flatMap((layer) =>
      notesCovering(
        layer.scars,
        seenBy(layer).map(({ path }) => path),
      ),
    ),
    problems: problemsOf(project, [catalog, judged]),
    failed: findings.some(({ level }) => level === 'block'),
    checked: { files: paths.length, scars: checkable(catalog.scars).length },
  };
}

async function judgeDiff({ project, config, scars: all }: Layer, placed: readonly DiffFile[]): Promise<Judged> {
  const scars = checkable(all);
  const paths = [...new Set(placed.map(({ path }) => path))];
  const world = { ...workingTree(project, config), changed: () => paths };
  const parts = [];
  for (const file of placed) {
    const change = changeOf(file, world);
    const { findings, problems } = await judgeChanges(scars, { world, changes: () => [change], otherTexts: () => [] });
    parts.push({
      findings: change.partial ? findings.map((finding) => renumbered(finding, file)) : findings,
      problems,
    });
  }
  return mergeJudged(parts);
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
