// `scars explain`: sends an action down the hook's own route, and says what each scar makes of it. It logs nothing.
import type { Action } from '../engine/actions.js';
import { explainScar } from '../engine/explain.js';
import { judgesEvent } from '../engine/kinds.js';
import { describeProblem, distinctProblems, type Problem, ScarsError } from '../errors.js';
import type { HostAdapter } from '../hosts/adapter.js';
import { LIMITS } from '../limits.js';
import { readText } from '../project/files.js';
import { loadAllScars } from '../project/layers.js';
import { openProject, type Project, type ProjectOptions, SCARS_FOLDER } from '../project/project.js';
import { displayPath } from '../project/scars.js';
import { isNote, type Level, type Scar } from '../scar/types.js';
import { dirname, resolve } from '../syntax/paths.js';
import { suggest } from '../syntax/suggest.js';
import { diskFiles, eventsOfCall, type Routed, route } from './routing.js';
import { type Guard, HookRun } from './run.js';

export interface ExplainOptions extends ProjectOptions {
  /** An id, or the path of a draft. Default: every check. */
  scar?: string;
  /** A command line. It is read, and never run. */
  command?: string;
  /** A file that is written with `content`. Nothing is written. */
  write?: string;
  content?: string;
}

export interface ExplainResult {
  /** Those that fire come first. */
  scars: { id: string; level: Level; fires: boolean; why: string }[];
  problems: Problem[];
}

export async function explain(options: ExplainOptions): Promise<ExplainResult> {
  const project = openProject(options);
  const actions = [actionOf(options)];
  const call = {
    phase: 'before',
    session: '',
    event: 'explain',
    tool: 'explain',
    cwd: project.cwd,
    actions,
  } as const;
  // Only an answer needs a host, and none is given.
  const run = new HookRun(call, {} as HostAdapter, project.env);
  const routed = await route(run, eventsOfCall(run, actions, diskFiles(run)));
  const chosen = options.scar === undefined ? undefined : await scarNamed(project, run, options.scar);
  const scars = chosen ? [chosen] : run.guards.flatMap((guard) => guard.scars).filter((scar) => !isNote(scar));
  const explained = scars.map((scar) => {
    const own = routed.filter(({ guard }) => guard.scars.includes(scar) || (chosen && isHomeOf(scar, guard, run)));
    const why = `It is a scar of ${displayPath(project, dirname(scar.file))}, and the action lies outside that package.`;
    return {
      id: scar.id,
      level: scar.level,
      ...(own.length > 0 || routed.length === 0 ? explainOn(scar, own) : { fires: false, why }),
    };
  });
  return {
    scars: explained.sort((a, b) => Number(b.fires) - Number(a.fires)),
    problems: distinctProblems(run.problems),
  };
}

/** A file in a `.scars/` has that project's paths. Any other is tried in the project that it was named in, or the one acted on. */
function isHomeOf({ file }: Scar, { project }: Guard, run: HookRun): boolean {
  const folder = file.slice(0, Math.max(0, file.indexOf(`/${SCARS_FOLDER}/`)));
  if (folder) return [project.root, dirname(project.scarsDir)].includes(folder);
  return project.root === run.project.root || !run.guards.some((guard) => guard.project.root === run.project.root);
}

function actionOf({ command, write, content = '' }: ExplainOptions): Action {
  if (command !== undefined && write === undefined) return { kind: 'command', command };
  if (write !== undefined && command === undefined) return { kind: 'write', path: write, content };
  throw new ScarsError('There is no one action to explain.', 'Give either --command TEXT or --write PATH.');
}

/** One action may be several events, as when a command writes a file. It is judged as the first of a conversation. */
function explainOn(scar: Scar, routed: readonly Routed[]): { fires: boolean; why: string } {
  const concerned = routed.filter(({ event }) => judgesEvent(scar, event.kind));
  const answers = (concerned.length > 0 ? concerned : routed.slice(0, 1)).map(({ guard, event }) =>
    explainScar(scar, event, { ...guard.world, steps: () => [] }),
  );
  const firing = answers.find(({ fires }) => fires);
  return firing ?? { fires: false, why: [...new Set(answers.map(({ why }) => why))].join(' ') };
}

async function scarNamed(project: Project, run: HookRun, name: string): Promise<Scar> {
  const text = /[/\\]|\.md$/i.test(name) ? readText(resolve(project.cwd, name), LIMITS.scarBytes) : null;
  if (typeof text === 'string') {
    const { compileSource } = await import('../project/compiler.js');
    const source = { file: resolve(project.cwd, name), kind: 'scar', origin: 'project' } as const;
    const { scars: [draft] = [], problems } = compileSource(source, text);
    if (draft) return draft;
    const faults = problems.map((problem) => describeProblem({ ...problem, file: name }));
    throw new ScarsError(`${name} is not a valid scar.`, faults.join('\n'));
  }
  const inForce = run.guards.flatMap(({ scars }) => scars).find(({ id }) => id === name);
  const { scars, problems } = inForce ? { scars: [inForce], problems: [] } : await loadAllScars(project);
  const scar = scars.find(({ id }) => id.toLowerCase() === name.toLowerCase());
  if (scar) return scar;
  const fault = problems.find(({ file }) => file.endsWith(`/${name}.md`));
  const ids = scars.map(({ id }) => id);
  throw new ScarsError(
    `There is no working scar or draft "${name}".`,
    fault ? describeProblem(fault) : suggest(name, ids),
  );
}
