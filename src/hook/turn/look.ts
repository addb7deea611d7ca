// After a call that may have written files: what has reached the disk since the last look, and who put it there.

import type { CommandEvent } from '../../engine/events.js';
import { readsContent } from '../../engine/kinds.js';
import type { HookCallAt } from '../../hosts/adapter.js';
import { statOf } from '../../project/files.js';
import { pathIn } from '../../project/layers.js';
import type { Scar } from '../../scar/types.js';
import { isAbsolute, join, resolve } from '../../syntax/paths.js';
import { parseShell } from '../../syntax/shell/parse.js';
import type { Routed } from '../routing.js';
import type { HookRun, Located } from '../run.js';
import { sourcesOf } from './arrivals.js';
import type { Window } from './authors.js';
import { hasBaseline, missedBaselines, topOf } from './baseline.js';
import { beyond, standingFires, withoutTwinFindings } from './fired.js';
import { type Sweep, sweepAll, touchedIn } from './sweep.js';
import { isDuring, noteEnd, spansIn, startOf } from './work.js';
import { writersIn } from './writers.js';
import { judgeWritten } from './written.js';

type Run = HookRun<HookCallAt<'after'>>;

/** The violations that the call wrote, and that no fire accounts for. `commands` are those of it that may write. */
export async function lookAfterCall(
  run: Run,
  key: string,
  routed: readonly Routed[],
  commands: readonly CommandEvent[],
): Promise<Located[]> {
  const { turn } = run.session;
  const projects = [
    ...new Set([run.project, ...routed.map(({ guard }) => guard.project)].map((each) => topOf(run, each))),
  ];
  const tops = projects.filter((top) => hasBaseline(run, top));
  run.problems.push(...projects.filter((top) => !tops.includes(top)).flatMap((top) => missedBaselines(run, top)));
  if (tops.length === 0) return [];
  const to = noteEnd(run, key);
  for (const top of tops) {
    const sources = commands.flatMap((command) => sourcesOf(top, command));
    turn.add(...sources.map((revision) => ({ t: 'source' as const, root: top.root, revision })));
  }
  const found = (await sweepAll(run, tops)).flatMap((sweep) => {
    const seen: Record<string, string> = Object.assign(
      {},
      ...turn.all('swept').map(({ root, stamps }) => (root === sweep.top.root ? stamps : {})),
    );
    const fresh = [...sweep.written].filter(([path, stamp]) => seen[path] !== stamp).map(([path]) => path);
    if (fresh.length === 0) return [];
    const writers = commands.map(({ command, cwd, shell }) => writersIn(command, cwd, shell));
    const window: Window = {
      call: key,
      from: Math.max(startOf(run, key, to), sweep.baseline?.at ?? 0),
      to,
      composes: writers.some(({ composes }) => composes),
      fetches: writers.some(({ fetches }) => fetches),
      stashes: writers.some(({ stashes }) => stashes),
      text: commands.map(({ command }) => command).join('\n'),
      targets: new Set(
        routed.flatMap(({ guard, event }) =>
          event.kind === 'change' && !event.from ? resolve(guard.project.root, event.path) : [],
        ),
      ),
      known: new Set(Object.keys(seen)),
    };
    return lookAt(run, sweep, fresh, window, { routed, isRestoring: commands.some(restoresStash) });
  });
  return beyond(withoutTwinFindings(found), standingFires(run));
}

function lookAt(
  run: Run,
  sweep: Sweep,
  fresh: readonly string[],
  window: Window,
  { routed, isRestoring }: { routed: readonly Routed[]; isRestoring: boolean },
): Located[] {
  const { top } = sweep;
  const changedAt = new Map(fresh.map((path) => [path, statOf(join(top.root, path))?.ctimeMs ?? window.to]));
  const isWithin = (span: Parameters<typeof isDuring>[0], path: string): boolean =>
    isDuring(span, changedAt.get(path) ?? 0);
  // What a subagent's command that is still running may have written waits for that command's end.
  const running = spansIn(run.session.work).filter(({ to, agent }) => to === undefined && agent !== run.call.agent);
  const paths = fresh.filter(
    (path) => (window.composes && isWithin(window, path)) || !running.some((span) => isWithin(span, path)),
  );
  run.session.turn.add({
    t: 'swept',
    root: top.root,
    stamps: Object.fromEntries(paths.map((path) => [path, sweep.written.get(path) ?? ''])),
  });
  const touched = touchedIn(run, top);
  const unseen = isRestoring
    ? []
    : paths.filter((path) => isWithin(window, path) && (!touched.has(path) || window.known.has(path)));
  return sweep.guards.flatMap((guard) => {
    if (guard.scars.length === 0) return [];
    const edits = unseen.map((path) => pathIn(guard.project, top, path)).filter((path) => !isAbsolute(path));
    run.remember(
      guard,
      ...edits.map((path) => ({ kind: 'change' as const, path, before: undefined, after: undefined, indirect: true })),
    );
    // Those that wait for the end are tried now too, only to note who wrote what they may find then.
    const scars = guard.scars
      .filter(readsContent)
      .map((scar) => (scar.when === 'now' ? scar : withoutConditions(scar)));
    const { findings, covered } = judgeWritten(run, sweep, guard, scars, paths, window);
    const own = findings.filter(({ scar, author }) => scar.when === 'now' && author.by === 'agent');
    // A direct edit was counted when it was made.
    const isCounted = edits.length === 0 || routed.some(({ event }) => event.kind === 'change' && event.after);
    run.count(
      guard,
      isCounted
        ? beyond(own, standingFires(run)).map(({ scar }) => scar)
        : covered.filter(({ when }) => when === 'now'),
    );
    return own;
  });
}

function withoutConditions(scar: Scar): Scar {
  return {
    ...scar,
    if: [],
    unless: [],
    triggers: scar.triggers.map((trigger) => ({ ...trigger, if: [], unless: [] })),
  };
}

/** Work that is put aside and brought back is as it was, and leaves no run stale. */
function restoresStash({ command, cwd, shell }: CommandEvent): boolean {
  return parseShell(command, cwd, undefined, shell).invocations.some(
    ({ program, args }) => program === 'git' && /^stash (?:pop|apply)\b/.test(args.join(' ')),
  );
}
