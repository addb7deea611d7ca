// One call of the hook: the projects that it touches, and what it has found so far.

import type { Finding, Judgement } from '../engine/judge.js';
import { identityOf } from '../engine/novelty.js';
import { keyOf } from '../engine/violation.js';
import type { World } from '../engine/world.js';
import type { Problem } from '../errors.js';
import type { HookCall, HostAdapter } from '../hosts/adapter.js';
import { isInAgentFolder } from '../hosts/hooks.js';
import type { Config } from '../project/config.js';
import type { FireAction } from '../project/fire-log.js';
import type { Environment } from '../project/home.js';
import { uniqueId } from '../project/journal.js';
import { openProject, type Project } from '../project/project.js';
import { displayProblems, loadScars } from '../project/scars.js';
import { workingTree } from '../project/worlds/working-tree.js';
import type { Scar } from '../scar/types.js';
import { fingerprint } from '../syntax/text.js';
import { Session } from './session.js';
import { telltaleWords } from './turn/evasion.js';

/** Hosts give a hook ten seconds. */
export const GIT_TIMEOUT_MS = 4000;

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
    const { scars, config, problems } = await loadScars(project);
    this.problems.push(...displayProblems(project, problems));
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

  /** Keeps a judgement's problems, and returns its findings. */
  take(guard: Guard, { findings, problems }: Judgement): Located[] {
    this.problems.push(...displayProblems(guard.project, problems));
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
