import { missingParsers } from '../../enforce/check/parsers.js';
import { describeProblem, ScarsError } from '../../errors.js';
import { type Layer, layerOf, mergeLayers } from '../../project/layers.js';
import type { Project } from '../../project/project.js';
import { displayPath, displayProblems } from '../../project/scars.js';
import { isTrusted } from '../../project/scripts/trust.js';
import type { Scar } from '../../scar/types.js';
import { plural } from '../../syntax/text.js';
import { type Checkup, fail, ok, warn } from './diagnosis.js';

function* examineScar(project: Project, scar: Scar): Generator<Checkup> {
  try {
    if (scar.triggers.some((trigger) => trigger.kind === 'script' && !isTrusted(project, trigger.file))) {
      yield fail(
        `${scar.id} does not run: its script is not trusted, or has changed.`,
        'Read the script, then run `scars trust`.',
      );
    }
  } catch (error) {
    if (!(error instanceof ScarsError)) throw error;
    yield fail(`${scar.id} does not run. ${error.message}`, error.advice ?? `Run \`scars test ${scar.id}\`.`);
  }
}

export function* examineScars(project: Project, layers: readonly [Layer, ...Layer[]]): Generator<Checkup> {
  const { scars, config, problems } = mergeLayers(layers);
  const active = scars.filter(({ level }) => level !== 'off');
  const off = scars.length - active.length;
  if (active.length > 0)
    yield ok(`${plural(active.length, 'scar')} loaded${off > 0 ? `, and ${off} switched off` : ''}.`);
  else
    yield warn(
      'No scar is on, so there is nothing to check yet.',
      'Run `scars learn`, or pick a starter with `scars add`.',
    );
  for (const layer of layers.slice(1)) {
    const folder = displayPath(project, layer.project.scarsDir);
    yield ok(
      `${folder} adds ${plural(layer.scars.filter(({ origin }) => origin === 'project').length, 'scar')} for its folder.`,
    );
  }
  for (const problem of displayProblems(project, problems))
    yield fail(describeProblem(problem), 'Mend the file, then run `scars test`.');
  for (const problem of displayProblems(project, missingParsers(project, active, config)))
    yield fail(describeProblem(problem), '`scars languages --install` fetches every parser that this project needs.');
  for (const scar of active) yield* examineScar(layerOf(layers, scar).project, scar);
}
