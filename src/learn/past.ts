import type { Config } from '../project/config.js';
import type { Project } from '../project/project.js';
import { judgesCommits } from '../prove/rewind/commits.js';
import type { Commit } from '../prove/rewind/log.js';
import { replayScars } from '../prove/rewind/replay.js';
import type { Replay, ScarReplay, TranscriptWindow } from '../prove/rewind/types.js';
import type { Scar } from '../scar/types.js';
import { cachedCommits, cachedReplay } from './cache/history.js';
import type { LearnCache } from './cache/tables.js';

type Kind = 'commit' | 'transcript';

/** The project's history, shared by all sources. It is read when first asked for, and no check is replayed twice. */
export class Past {
  readonly #history: { project: Project; config: Config; cache: LearnCache };
  readonly #known = new Map<string, ScarReplay>();
  #commits: Promise<Commit[]> | undefined;
  readonly window: TranscriptWindow;
  /** What the replays so far have covered. */
  readonly extent: Pick<Replay, 'commits' | 'sessions' | 'problems'> = { commits: 0, sessions: 0, problems: [] };

  constructor(project: Project, config: Config, cache: LearnCache, window: TranscriptWindow) {
    this.#history = { project, config, cache };
    this.window = window;
  }

  /** Latest first, with their messages and changed files. */
  commits(): Promise<Commit[]> {
    this.#commits ??= cachedCommits(this.#history, this.window);
    return this.#commits;
  }

  /** One result for each scar, in order. A call is one pass, however many it is given: ask for all candidates at once. */
  async replay(scars: readonly Scar[], kind: Kind): Promise<ScarReplay[]> {
    const keyOf = (scar: Scar): string => `${kind} ${scar.version}`;
    const fresh = [...new Map(scars.map((scar) => [keyOf(scar), scar])).values()].filter(
      (scar) => !this.#known.has(keyOf(scar)),
    );
    if (fresh.length > 0) {
      const { project, config } = this.#history;
      const replay =
        kind === 'commit' && fresh.some(judgesCommits)
          ? await cachedReplay(this.#history, fresh, await this.commits())
          : await replayScars(project, config, fresh, { ...this.window, only: kind });
      for (const [index, scar] of fresh.entries()) this.#known.set(keyOf(scar), replay.scars[index] ?? NOTHING);
      this.extent.commits = Math.max(this.extent.commits, replay.commits);
      this.extent.sessions = Math.max(this.extent.sessions, replay.sessions);
      this.extent.problems.push(...replay.problems);
    }
    return scars.map((scar) => this.#known.get(keyOf(scar)) ?? NOTHING);
  }
}

const NOTHING: ScarReplay = { opportunities: [], unknown: 0, hits: [] };
