import type { Config } from '../project/config.js';
import type { Project } from '../project/project.js';
import { judgesCommits } from '../prove/rewind/commits.js';
import { type Commit, readCommits } from '../prove/rewind/log.js';
import { replayScars } from '../prove/rewind/replay.js';
import type { Replay, ScarReplay, TranscriptWindow } from '../prove/rewind/types.js';
import type { Scar } from '../scar/types.js';

type Kind = 'commit' | 'transcript';

/** The project's history, shared by all sources. It is read when first asked for, and no check is replayed twice. */
export class Past {
  readonly #project: Project;
  readonly #config: Config;
  readonly #known = new Map<string, ScarReplay>();
  #commits: Promise<Commit[]> | undefined;
  readonly window: TranscriptWindow;
  /** What the replays so far have covered. */
  readonly extent: Pick<Replay, 'commits' | 'sessions' | 'problems'> = { commits: 0, sessions: 0, problems: [] };

  constructor(project: Project, config: Config, window: TranscriptWindow) {
    this.#project = project;
    this.#config = config;
    this.window = window;
  }

  /** Latest first, with their messages and changed files. */
  commits(): Promise<Commit[]> {
    this.#commits ??= collect(readCommits(this.#project, this.window));
    return this.#commits;
  }

  /** One result for each scar, in order. A call is one pass, however many it is given: ask for all candidates at once. */
  async replay(scars: readonly Scar[], kind: Kind): Promise<ScarReplay[]> {
    const keyOf = (scar: Scar): string => `${kind} ${scar.version}`;
    const fresh = [...new Map(scars.map((scar) => [keyOf(scar), scar])).values()].filter(
      (scar) => !this.#known.has(keyOf(scar)),
    );
    if (fresh.length > 0) {
      const log = kind === 'commit' && fresh.some(judgesCommits) ? await this.commits() : undefined;
      const replay = await replayScars(this.#project, this.#config, fresh, { ...this.window, only: kind, log });
      for (const [index, scar] of fresh.entries()) this.#known.set(keyOf(scar), replay.scars[index] ?? NOTHING);
      this.extent.commits = Math.max(this.extent.commits, replay.commits);
      this.extent.sessions = Math.max(this.extent.sessions, replay.sessions);
      this.extent.problems.push(...replay.problems);
    }
    return scars.map((scar) => this.#known.get(keyOf(scar)) ?? NOTHING);
  }
}

const NOTHING: ScarReplay = { opportunities: [], unknown: 0, hits: [] };

async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}
