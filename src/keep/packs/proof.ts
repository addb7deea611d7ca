// What a pack's scars do on their own examples, on today's code and on this project's history. No script is run.

import { deadTriggers } from '../../engine/dead.js';
import { parsedLanguages } from '../../engine/kinds.js';
import { messageOf, type Problem } from '../../errors.js';
import { QUICK_WINDOW } from '../../learn/learner.js';
import { type TodaysMatches, tryOnToday } from '../../learn/proof/today.js';
import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import { proveScar } from '../../prove/examples.js';
import { type Rewound, summarize } from '../../prove/rewind/index.js';
import { replayScars } from '../../prove/rewind/replay.js';
import { parseScar } from '../../scar/parse.js';
import { isNote, type Scar } from '../../scar/types.js';
import { plural } from '../../syntax/text.js';
import { hasParser, missingParser } from '../../syntax/tree/parser.js';
import { isScarPath, refuseFaults } from './contents.js';
import type { PackPlan } from './plan.js';

export interface PackProof {
  /** As for a draft. `untried`: it has a script, or its parser is missing. */
  verdict: 'proven' | 'plausible' | 'untried';
  reasons: string[];
  today?: TodaysMatches;
  replay?: Rewound;
}

export interface PackProofs {
  /** By the file that each scar would have. */
  proofs: Map<string, PackProof>;
  commits: number;
  sessions: number;
  problems: Problem[];
}

/** All the packs share one pass. It throws a `ScarsError` when a scar fails its own examples. */
export async function provePacks(project: Project, config: Config, plans: readonly PackPlan[]): Promise<PackProofs> {
  const proofs = new Map<string, PackProof>();
  const checks: Scar[] = [];
  const passed = new Set<Scar>();
  for (const { name, files } of plans) {
    const faults: Problem[] = [];
    for (const { path, file, offered, kept } of files) {
      const { scar, examples = [] } = offered !== null && !kept && isScarPath(path) ? parseScar(offered, file) : {};
      if (!scar) continue;
      const obstacle = whyUntried(scar);
      if (obstacle || isNote(scar)) {
        proofs.set(file, { verdict: obstacle ? 'untried' : 'plausible', reasons: [obstacle ?? 'It is a note.'] });
        continue;
      }
      const { status, failures } = proveScar(scar, examples, undefined, config.commands);
      faults.push(...failures.map(({ line, message }) => ({ file: path, line, message })));
      if (status === 'proven') passed.add(scar);
      const onExamples =
        status === 'proven' ? `It passes ${plural(examples.length, 'example')}.` : 'It has no Bad example.';
      proofs.set(file, { verdict: 'plausible', reasons: [onExamples, ...deadTriggers(scar)] });
      checks.push(scar);
    }
    refuseFaults(name, faults);
  }
  if (checks.length === 0) return { proofs, commits: 0, sessions: 0, problems: [] };
  const todays = await tryOnToday(project, config, checks);
  const { scars: replays, commits, sessions, problems } = await replayScars(project, config, checks, QUICK_WINDOW);
  for (const [index, scar] of checks.entries()) {
    const [today, replay] = [todays.each[index]?.today, summarize(replays.slice(index, index + 1))];
    const verdict = passed.has(scar) && (today?.matches ?? 0) + replay.fired > 0 ? 'proven' : 'plausible';
    proofs.set(scar.file, { verdict, reasons: proofs.get(scar.file)?.reasons ?? [], today, replay });
  }
  return { proofs, commits, sessions, problems: [...todays.problems, ...problems] };
}

function whyUntried(scar: Scar): string | undefined {
  if (scar.triggers.some(({ kind }) => kind === 'script'))
    return 'Its script runs only after you have read it, with `scars trust`.';
  const language = parsedLanguages(scar).find((name) => !hasParser(name));
  return language && messageOf(missingParser(language));
}
