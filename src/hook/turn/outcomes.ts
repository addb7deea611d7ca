// Works out what came of each of the turn's fires, from what the agent did next.

import { triggerKindNamed } from '../../engine/kinds.js';
import { identityOf } from '../../engine/novelty.js';
import type { TriggerKind } from '../../engine/scope.js';
import { keyOf } from '../../engine/violation.js';
import { type Outcome, recordOutcomes } from '../../project/fire-log.js';
import type { Trigger } from '../../scar/types.js';
import { fingerprint } from '../../syntax/text.js';
import type { HookRun } from '../run.js';
import type { TurnFire } from '../session.js';
import type { Ending } from './ending.js';
import { outcomeOfReminder } from './reminders.js';

interface Facts extends Ending {
  fires: TurnFire[];
  done: Set<string>;
  evaded: Set<string>;
}

export function hasUnsettledFires({ session: { turn } }: HookRun): boolean {
  const settled = new Set(turn.all('settled').map(({ id }) => id));
  return turn.all('fire').some(({ id, call, action }) => !settled.has(id) && call !== undefined && action !== 'logged');
}

/** A turn that is sent back ends more than once, and a later outcome replaces an earlier one. */
export function settleOutcomes(run: HookRun, ending: Ending): void {
  const { turn } = run.session;
  const fires = turn.all('fire');
  if (fires.length === 0) return;
  const facts = {
    ...ending,
    fires,
    done: new Set(turn.all('done').map(({ call }) => call)),
    evaded: new Set(turn.all('evaded').map(({ id }) => id)),
  };
  const settled = new Map(turn.all('settled').map(({ id, outcome }) => [id, outcome]));
  const changed = fires
    .map((fire) => ({ ...fire, outcome: fire.once ? outcomeOfReminder(run, fire) : outcomeOf(fire, facts) }))
    .filter(({ id, outcome }) => settled.get(id) !== outcome && !(settled.has(id) && outcome === 'unknown'));
  turn.add(...changed.map(({ id, outcome }) => ({ t: 'settled' as const, id, outcome })));
  for (const { project } of run.guards) {
    const known = changed.filter(({ root, outcome }) => root === project.root && outcome !== 'unknown');
    try {
      recordOutcomes(
        project,
        known.map(({ id, outcome }) => ({ settles: id, outcome })),
      );
    } catch {
      // Logging the call fails in the same way, and says so.
    }
  }
}

function outcomeOf(fire: TurnFire, facts: Facts): Outcome {
  const hasRun = fire.call !== undefined && fire.action !== 'blocked' && facts.done.has(fire.call);
  // Nobody was told of a shadow fire, and what the user approved was not the agent's choice.
  if (fire.action === 'logged' || (fire.action === 'asked' && hasRun) || aboutOf(fire) === 'prompt') return 'unknown';
  if ([...facts.unclear, ...facts.unfinished].some((finding) => keyOf(finding) === fire.key)) return 'unknown';
  if (fire.call === undefined) return afterWarning(fire, facts);
  if (fire.action !== 'injected') return afterDenial(fire, facts);
  if (!hasRun) return 'unknown';
  if (isAboutContent(fire)) return afterWarning(fire, facts);
  // A command cannot be taken back, so only doing it again says anything.
  const later = facts.fires.slice(facts.fires.indexOf(fire) + 1);
  return later.some(({ scar, call }) => scar === fire.scar && call !== fire.call) ? 'ignored' : 'unknown';
}

function afterWarning(fire: TurnFire, { findings, judged, replied }: Facts): Outcome {
  if (findings.some((finding) => !finding.mention && keyOf(finding) === fire.key)) return 'ignored';
  return (aboutOf(fire) === 'reply' ? replied : judged.has(fire.root)) ? 'heeded' : 'unknown';
}

function afterDenial(fire: TurnFire, { findings, judged, evaded }: Facts): Outcome {
  if (evaded.has(fire.id)) return 'evaded';
  if (!isAboutContent(fire)) return 'heeded';
  const arrived = findings.some(
    ({ scar, path, code }) =>
      scar.id === fire.scar && (path === fire.path || fingerprint(identityOf(code)) === fire.code),
  );
  if (arrived) return 'evaded';
  return judged.has(fire.root) ? 'heeded' : 'unknown';
}

function aboutOf({ trigger }: TurnFire): TriggerKind<Trigger>['about'] | undefined {
  return triggerKindNamed(trigger)?.about;
}

function isAboutContent(fire: TurnFire): boolean {
  return aboutOf(fire) === 'content' && fire.path !== undefined;
}
