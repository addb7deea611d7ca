// The whole loop, through the functions that the commands call.
import fs from 'node:fs';
import { ScarsError } from '../errors.js';
import { learn } from '../learn/index.js';
import type { Proposal } from '../learn/proposal.js';
import { type Move, promote } from '../measure/promote/index.js';
import { type StatsResult, stats } from '../measure/stats.js';
import type { ProjectOptions } from '../project/project.js';
import { type RewindResult, rewind } from '../prove/rewind/index.js';
import { type TestResult, testScars } from '../prove/test.js';
import { dashboard } from '../report/dashboard/index.js';
import { retro } from '../retro/index.js';
import type { RetroReport } from '../retro/types.js';
import { logGap } from '../review/gaps/add.js';
import { toYaml } from '../scar/write.js';
import { type Attempt, ScriptedAgent } from './agent.js';
import { writePast } from './past.js';
import { commitAll, createSandbox, type Sandbox } from './sandbox.js';
import { SUPPLIED, sharpen } from './sharpen.js';
import { ATTEMPTS, MISTAKE } from './shop.js';

export interface DemoOptions extends ProjectOptions {
  /** Leave the repository in the temporary folder. */
  keep?: boolean;
}

export interface DemoResult {
  notice: Pick<RetroReport, 'sessions_scanned' | 'patterns'>;
  /** `supplied` is the YAML that the demo itself adds to the scar learned from the fix. */
  learn: { proposals: Proposal[]; supplied: string };
  prove: { test: TestResult; rewind: RewindResult };
  enforce: Attempt[];
  measure: StatsResult;
  promote: Move[];
  /** Null unless it was kept. */
  kept: { repository: string; dashboard: string } | null;
}

/** Git dates a commit to the second, and the agent's work must come after the scars. */
const EARLIER_MS = 2000;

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
  const { sessions_scanned, patterns } = await retro(project);

  const { proposals } = await learn({ ...project, commit: 'HEAD', instructions: true, apply: 'all' });
  const learned = proposals.find(({ kind, source }) => kind === 'check' && source === 'commit');
  if (!learned)
    throw new ScarsError(
      'The demo learned no check from its fix.',
      'Reinstall scars: its Python grammar may be missing.',
    );
  sharpen(sandbox, learned);
  await logGap({ ...project, shouldHave: 'test', caughtBy: 'production', text: MISTAKE });
  commitAll(sandbox, 'Add scars', Date.now() - EARLIER_MS);

  const prove = { test: await testScars(project), rewind: await rewind(project) };
  const enforce = await work(new ScriptedAgent(sandbox));
  commitAll(sandbox, 'Chase overdue invoices and archive the audit trail');
  return {
    notice: { sessions_scanned, patterns },
    learn: { proposals, supplied: toYaml(SUPPLIED) },
    prove,
    enforce,
    measure: await stats(project),
    promote: (await promote(project)).moves,
    kept: keep ? { repository: sandbox.cwd, dashboard: (await dashboard(project)).file } : null,
  };
}

async function work(agent: ScriptedAgent): Promise<Attempt[]> {
  await agent.begin('Mark late invoices as overdue, and archive old audit rows.');
  await agent.write(...ATTEMPTS.invoice('update'));
  await agent.write(...ATTEMPTS.invoice('save_each'));
  await agent.write(...ATTEMPTS.auditRow());
  await agent.run('pip install arrow');
  await agent.end();
  return agent.attempts;
}
