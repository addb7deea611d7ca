import { HOSTS } from '../../hosts/hosts.js';
import { loadLayers, mergeLayers } from '../../project/layers.js';
import { openProject, type ProjectOptions } from '../../project/project.js';
import { examineAgent, unguardedAgent } from './agents.js';
import { type Checkup, type Diagnosis, fail } from './diagnosis.js';
import { examineGitHooks } from './git-hooks.js';
import { examineResidents } from './resident.js';
import { examineScars } from './scars.js';
import { examineState } from './state.js';
import { examineInstructions, examineProject, examineSpeed, hasWorkingGit } from './surroundings.js';

export interface DoctorResult {
  root: string;
  /** No check failed. */
  healthy: boolean;
  checks: Diagnosis[];
}

function about(area: string, observations: Iterable<Checkup>): Diagnosis[] {
  return [...observations].map((observation) => ({ area, ...observation }));
}

/** Fires each installed hook, and says what is not being checked and how to mend it. It logs no call. */
export async function doctor(options: ProjectOptions = {}): Promise<DoctorResult> {
  const project = openProject(options);
  const layers = await loadLayers(project);
  const hasScars = mergeLayers(layers).scars.some(({ level }) => level !== 'off');
  const agents = HOSTS.map((host) => ({ host, found: examineAgent(project, host, hasScars) }));
  const gitHooks = hasWorkingGit(project) ? about('git hooks', examineGitHooks(project)) : [];
  const wired = agents.filter(({ found }) => found.length > 0);
  const isIdle = gitHooks.length === 0 && wired.length === 0;
  const hasHooks = wired.some(({ host }) => host.wiring.kind === 'hooks' || host.wiring.kind === 'plugin');
  const checks = [
    ...about('scars', examineScars(project, layers)),
    ...about(
      'project',
      isIdle
        ? [fail('No agent and no git hook starts scars here.', 'Run `scars init --agent NAME`, or `scars init --git`.')]
        : [],
    ),
    ...about('project', [...examineProject(project), ...examineState(project), ...examineInstructions(project)]),
    ...agents.flatMap(({ host, found }) => about(host.name, found.length > 0 ? found : unguardedAgent(project, host))),
    ...gitHooks,
    ...about('speed', [...examineSpeed(project.env), ...(hasHooks ? examineResidents(project) : [])]),
  ];
  return { root: project.root, healthy: checks.every(({ status }) => status !== 'fail'), checks };
}
