import type { Problem } from '../errors.js';
import { layerOf, loadLayers, mergeLayers } from '../project/layers.js';
import { openProject, type ProjectOptions } from '../project/project.js';
import { hasPage, readScarFile, requireScar } from '../project/scar-files.js';
import { displayPath, displayProblems } from '../project/scars.js';
import { scriptRunner } from '../project/scripts/runner.js';
import { idOf } from '../scar/parse.js';
import { type ExampleResults, proveScar } from './examples.js';

export interface TestOptions extends ProjectOptions {
  /** Default: every scar. */
  ids?: readonly string[];
}

export interface TestedScar extends ExampleResults {
  id: string;
  file: string;
  passed: boolean;
}

export interface TestResult {
  scars: TestedScar[];
  problems: Problem[];
  passed: boolean;
}

/** Runs each scar on its own examples. A check without any fails, unless it was recorded or imported. */
export async function testScars(options: TestOptions = {}): Promise<TestResult> {
  const project = openProject(options);
  const layers = await loadLayers(project);
  const catalog = mergeLayers(layers);
  const ids = options.ids?.length ? options.ids.map(idOf) : undefined;
  const problems = catalog.problems.filter(({ file }) => !ids || ids.includes(idOf(file)));
  const isBroken = (id: string): boolean =>
    !catalog.scars.some((scar) => scar.id === id) && problems.some(({ file }) => idOf(file) === id);
  const chosen = ids?.filter((id) => !isBroken(id)).map((id) => requireScar(project, catalog, id)) ?? catalog.scars;
  const runners = new Map(layers.map((layer) => [layer, scriptRunner(layer.project)]));
  const scars = chosen.map((scar): TestedScar => {
    const layer = layerOf(layers, scar);
    const proof = proveScar(
      scar,
      hasPage(scar) ? readScarFile(scar).examples : [],
      runners.get(layer),
      layer.config.commands,
    );
    const passed = proof.status === 'unproven' ? scar.imported !== undefined : proof.status !== 'failed';
    return { id: scar.id, file: displayPath(project, scar.file), ...proof, passed };
  });
  return {
    scars,
    problems: displayProblems(project, problems),
    passed: problems.length === 0 && scars.every(({ passed }) => passed),
  };
}
