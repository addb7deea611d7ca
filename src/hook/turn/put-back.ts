import type { ChangeEvent } from '../../engine/events.js';
import type { Finding } from '../../engine/judge.js';
import { triggerKind } from '../../engine/kinds.js';
import { newAgainst } from '../../engine/violation.js';
import { pathIn } from '../../project/layers.js';
import { resolve } from '../../syntax/paths.js';
import type { Guard, HookRun } from '../run.js';
import { readBaseline, topOf } from './baseline.js';
import { originalsOf, touchedIn } from './sweep.js';
import { typingOf } from './typing.js';

/** The findings of an edit, without those in which it only puts back what the file held earlier in the turn. */
export function withoutPutBack(
  run: HookRun,
  { project, world }: Guard,
  change: ChangeEvent,
  findings: Finding[],
): Finding[] {
  const inText = findings.filter(({ trigger }) => triggerKind(trigger).about === 'content');
  if (inText.length === 0 || change.partial) return findings;
  const top = topOf(run, project);
  const path = pathIn(top, project, change.path);
  const hasChanged =
    touchedIn(run, top).has(path) ||
    run.session.turn.all('swept', JSON.stringify(path)).some(({ stamps }) => path in stamps);
  if (!hasChanged) return findings;
  const baseline = readBaseline(run, project);
  const original = baseline && originalsOf(run, top, baseline, [path]).get(path);
  const scars = [...new Set(inText.map(({ scar }) => scar))];
  const fresh = newAgainst(inText, scars, change, world, typeof original === 'string' ? [original] : []);
  // What arrived during the turn is missing from the original, and shows only in the edit that took it out.
  const [typing, file] = [typingOf(run), resolve(project.root, change.path)];
  const isOwn = run.session.work.all('author').some((record) => record.file === file && record.by === 'agent');
  const unmatched = inText.filter((finding, index) => {
    const count = inText
      .slice(0, index + 1)
      .filter(({ scar, code }) => scar === finding.scar && code === finding.code).length;
    return isOwn || count + Math.min(0, typing.balance(finding, file)) > 0;
  });
  const added = fresh.length <= unmatched.length ? fresh : unmatched;
  return findings.filter((finding) => !inText.includes(finding) || added.includes(finding));
}
