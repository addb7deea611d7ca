// One call of the hook: the projects that it touches, and what it has found so far.

import { stepsOf } from '../engine/conversation.js';
import type { AgentEvent } from '../engine/events.js';
import type { Finding, Judgement } from '../engine/judge.js';
import { needs } from '../engine/kinds.js';
import { identityOf } from '../engine/novelty.js';
import { keyOf } from '../engine/violation.js';
import type { World } from '../engine/world.js';
import type { Problem } from '../errors.js';
import type { HookCall, HostAdapter } from '../hosts/adapter.js';
import { isInAgentFolder } from '../hosts/hooks.js';
import { LIMITS } from '../limits.js';
import type { Config } from '../project/config.js';
import type { FireAction } from '../project/fire-log.js';
import type { Environment } from '../project/home.js';
import { uniqueId } from '../project/journal.js';
import { loadLayer, projectsAround } from '../project/layers.js';
import { openProject, type Project } from '../project/project.js';
import { displayProblems } from '../project/scars.js';
import { workingTree } from '../project/worlds/working-tree.js';
import type { Scar } from '../scar/types.js';
import { fingerprint } from '../syntax/text.js';
import { Session } from './session.js';
import { telltaleWords } from './turn/evasion.js';

export const GIT_TIMEOUT_MS = LIMITS.gitMs;

/** One project's scars, and the facts that they are judged against. */
export interface Guard {
  project: Project;
  /** Those that are not off. */
  scars: Scar[];
  config: Config;
  world: World;
}

export interface Located extends Finding {
  guard: Guard;
}

export interface PendingFire {
  id: string;
  finding: Located;
  action: FireAction;
}

export class HookRun<Call extends HookCall = HookCall> {
  readonly session: Session;
  readonly fires: PendingFire[] = [];
  readonly opportunities: { guard: Guard; scar: Scar }[] = [];
  readonly problems: Problem[] = [];
  /** The project of the call's own folder. It keeps the session's state. */
  readonly project: Project;
  readonly #guards = new Map<string, Guard>();
  readonly #around = new Map<string, Project[]>();
  readonly #projects = new Map<string, Project>();

  constructor(
    readonly call: Call,
    readonly adapter: HostAdapter,
    readonly env: Environment,
  ) {
    this.project = this.projectAt(call.cwd);
    this.session = new Session(this.project, call.session);
  }

  get guards(): Guard[] {
    return [...this.#guards.values()];
  }

  projectAt(folder: string): Project {
    const project = this.#projects.get(folder) ?? openProject({ cwd: folder, env: this.env });
    this.#projects.set(folder, project);
    return project;
  }

  async guardOf(project: Project = this.project): Promise<Guard> {
    const known = this.#guards.get(project.root);
    if (known) return known;
    const { scars, config, problems } = await loadLayer(project);
    this.#report(project, problems);
    let steps: { value: ReturnType<Session['stepsIn']> } | undefined;
    const world: World = {
      ...workingTree(project, config, GIT_TIMEOUT_MS),
      isInAgentFolder,
      steps: () => {
        steps ??= { value: this.session.stepsIn(project.root) };
        return steps.value;
      },
    };
    const guard = { project, scars: scars.filter((scar) => scar.level !== 'off'), config, world };
    this.#guards.set(project.root, guard);
    return guard;
  }

  /** A project's guard, then those of the projects that it lies in. */
  async guardsOf(project: Project = this.project): Promise<Guard[]> {
    const guards: Guard[] = [];
    for (const each of this.projectsAround(project)) guards.push(await this.guardOf(each));
    return guards;
  }

  /** Those of every project that the turn has been in. */
  async guardsOfTurn(): Promise<Guard[]> {
    const guards: Guard[] = [];
    for (const { root } of this.session.turn.all('root')) guards.push(await this.guardOf(this.projectAt(root)));
    return guards;
  }

  projectsAround(project: Project): Project[] {
    const around = this.#around.get(project.root) ?? projectsAround(project);
    this.#around.set(project.root, around);
    return around;
  }

  /** Keeps what the conditions of a project's scars will ask about these events. */
  remember({ project, scars, world }: Guard, ...events: AgentEvent[]): void {
    const steps = events.flatMap((event) => stepsOf(event, world, (need) => scars.some((scar) => needs(scar, need))));
    this.session.conversation.add(...steps.map((step) => ({ t: 'step' as const, root: project.root, step })));
  }

  /** Files are named from the top of the checkout, since two packages may each have one of the same name. */
  #report(project: Project, problems: readonly Problem[]): void {
    this.problems.push(...displayProblems({ ...project, root: project.git?.top ?? project.root }, problems));
  }

  /** Keeps a judgement's problems, and returns its findings. */
  take(guard: Guard, { findings, problems }: Judgement): Located[] {
    this.#report(guard.project, problems);
    return findings.map((finding) => ({ ...finding, guard }));
  }

  /** A scar has one opportunity in a call, however many of its events it covers. */
  count(guard: Guard, scars: readonly Scar[]): void {
    for (const scar of new Set(scars)) this.opportunities.push({ guard, scar });
  }

  /** Queues findings for the log, and remembers them until the turn ends. `call` is the tool call that they precede. */
  fire(findings: readonly Located[], actionOf: (finding: Located) => FireAction, call?: string): void {
    const fires = findings.map((finding) => ({ id: uniqueId(), finding, action: actionOf(finding) }));
    this.fires.push(...fires);
    this.session.turn.add(
      ...fires.map(({ id, action, finding }) => {
        const { scar, guard, path, level, trigger } = finding;
        return {
          t: 'fire' as const,
          id,
          scar: scar.id,
          root: guard.project.root,
          path,
          key: keyOf(finding),
          code: fingerprint(identityOf(finding.code)),
          words: action === 'blocked' && !scar.once ? telltaleWords(finding) : undefined,
          level,
          trigger,
          action,
          once: scar.once && true,
          call,
        };
      }),
    );
  }
}
