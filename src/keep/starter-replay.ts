// How often starters would have fired in a project's recent past, so that nobody adds one blind.
import { openProject, type ProjectOptions } from '../project/project.js';
import { loadScars } from '../project/scars.js';
import { resolveStarter, starterText } from '../project/starters.js';
import { summarize } from '../prove/rewind/index.js';
import { replayScars } from '../prove/rewind/replay.js';
import type { TranscriptWindow } from '../prove/rewind/types.js';
import { parseScar } from '../scar/parse.js';

export interface StarterReplay {
  /** How many were replayed. */
  commits: number;
  sessions: number;
  /** `opportunities` are the actions that the starter covers and that could be judged. */
  starters: { id: string; fired: number; opportunities: number }[];
}

/** Enough to show a habit, and little enough to answer in seconds. `scars rewind` goes further back. */
const RECENT: TranscriptWindow = { commits: 100, transcriptBytes: 16 * 2 ** 20 };

export async function replayStarters(options: ProjectOptions & { ids: readonly string[] }): Promise<StarterReplay> {
  const project = openProject(options);
  const { config } = await loadScars(project);
  const ids = options.ids.flatMap((id) => resolveStarter(project, id.toLowerCase()));
  const scars = ids.flatMap((id) => parseScar(starterText(id), `/starters/${id}.md`).scar ?? []);
  const { commits, sessions, scars: replays } = await replayScars(project, config, scars, RECENT);
  const starters = scars.map(({ id }, index) => {
    const { fired, opportunities } = summarize(replays.slice(index, index + 1));
    return { id, fired, opportunities };
  });
  return { commits, sessions, starters };
}
