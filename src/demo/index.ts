// The whole loop, through the functions that the commands call.
import fs from 'node:fs';
import { ScarsError } from '../errors.js';
import { type Move, promote } from '../keep/promote/index.js';
import { learn } from '../learn/index.js';
import type { DraftProof } from '../learn/proof/index.js';
import type { Proposal } from '../learn/proposals/proposal.js';
import { type StatsResult, stats } from '../measure/stats.js';
import { addGap } from '../notice/gaps/add.js';
import { retro } from '../notice/retro/index.js';
import type { RetroReport } from '../notice/retro/types.js';
import { openProject, type ProjectOptions } from '../project/project.js';
import { type RewindResult, rewind } from '../prove/rewind/index.js';
import { type TestResult, testScars } from '../prove/test.js';
import { dashboard } from '../report/dashboard/index.js';
import { toYaml } from '../scar/write.js';
import { DAY_MS, dayOf } from '../syntax/dates.js';
import type { Attempt } from './agent.js';
import { draftFromFix, MENDED_KEYS } from './drafts.js';
import { writePast } from './past.js';
import { commitAll, createSandbox, type Sandbox } from './sandbox.js';
import { HISTORY_DAYS, MISTAKE, SCARS_DAYS_AGO } from './shop.js';
import { workWeeks } from './weeks.js';

export interface DemoOptions extends ProjectOptions {
  /** Leave the repository in the temporary folder. */
  keep?: boolean;
}

export interface DemoResult {
  notice: Pick<RetroReport, 'sessions_scanned' | 'patterns'>;
  /** `supplied` is the YAML of the scripted agent's last draft, and `proofs` are those of each of its drafts. */
  learn: { proposals: Proposal[]; supplied: string; proofs: DraftProof[] };
  prove: { test: TestResult; rewind: RewindResult };
  /** What the agent tried in its first conversation with the scars on. */
  enforce: Attempt[];
  measure: StatsResult;
  promote: Move[];
  /** Null unless it was kept. */
  kept: { repository: string; dashboard: string } | null;
}

/** Runs the loop in a throwaway repository. It reads and writes nothing of the user's. */
export async function demo({ keep = false, env = process.env }: DemoOptions = {}): Promise<DemoResult> {
  const sandbox = createSandbox(env);
  try {
    return await walkLoop(sandbox, keep);
  } finally {
    if (!keep) fs.rmSync(sandbox.base, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function walkLoop(sandbox: Sandbox, keep: boolean): Promise<DemoResult> {
  const project = { cwd: sandbox.cwd, env: sandbox.env };
  writePast(sandbox);
  const { sessions_scanned, patterns } = await retro({ ...project, days: HISTORY_DAYS });

  const added = Date.now() - SCARS_DAYS_AGO * DAY_MS;
  const gap = { date: dayOf(added), should_have: 'test', caught_by: 'production', text: MISTAKE } as const;
  await addGap(openProject(project), gap);
  const { proofs, proposals: drafted } = await draftFromFix(sandbox, gap);
  const { proposals: plain } = await learn({ ...project, instructions: true, apply: 'all' });
  if (drafted.length === 0)
    throw new ScarsError(
      'The demo learned no check from its fix.',
      'Reinstall scars: its Python grammar may be missing.',
    );
  commitAll(sandbox, 'Add scars', added);

  const prove = { test: await testScars(project), rewind: await rewind(project) };
  const enforce = await workWeeks(sandbox);
  return {
    notice: { sessions_scanned, patterns },
    learn: { proposals: [...drafted, ...plain], supplied: toYaml(MENDED_KEYS), proofs },
    prove,
    enforce,
    measure: await stats(project),
    promote: (await promote(project)).moves,
    kept: keep ? { repository: sandbox.cwd, dashboard: (await dashboard(project)).file } : null,
  };
}
