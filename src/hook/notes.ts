import { coversPath, isScarData } from '../engine/coverage.js';
import { isToldNote } from '../engine/told.js';
import type { Scar } from '../scar/types.js';
import { estimateTokens } from '../syntax/text.js';
import type { Routed } from './routing.js';
import type { HookRun } from './run.js';
import { LEADS, messageLine, say } from './wording.js';

/**
 * The proven notes about the files that a call touched, which this agent has not heard since its last compaction.
 * Those that do not fit the budget wait for the next such call; the first always fits.
 */
export function notesFor({ call, session }: HookRun, routed: readonly Routed[]): string | undefined {
  const due = new Map<string, Scar>();
  for (const { guard, event } of routed) {
    if (!('path' in event) || isScarData(event.path) || guard.config.noteTokens === 0) continue;
    for (const scar of guard.scars) if (isToldNote(scar) && coversPath(scar, event.path)) due.set(scar.id, scar);
  }
  if (due.size === 0) return undefined;
  const { conversation } = session;
  const compactions = conversation.all('compacted').length;
  const keyOf = (scar: Scar): string => `note ${call.agent ?? ''} ${compactions} ${scar.id}`;
  const heard = new Set(conversation.all('claim').map(({ key }) => key));
  const unheard = [...due.values()].filter((scar) => !heard.has(keyOf(scar)));
  let room = routed[0]?.guard.config.noteTokens ?? 0;
  const chosen = unheard
    .sort((a, b) => Number(b.confidence === 'hard-rule') - Number(a.confidence === 'hard-rule'))
    .filter((scar, index) => {
      room -= estimateTokens(messageLine(scar.id, scar.message));
      return room >= 0 || index === 0;
    });
  const claimed = conversation.claim(chosen.map(keyOf));
  return say(
    LEADS.notes,
    chosen.filter((scar) => claimed.has(keyOf(scar))).map((scar) => messageLine(scar.id, scar.message)),
  );
}
