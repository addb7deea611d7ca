import type { Effect, Invocation, Script } from '../syntax/shell/script.js';
import type { ChangeEvent, ReadEvent } from './events.js';
import { pairRenames } from './renames.js';
import { Disk, type ShellFiles } from './shell/disk.js';
import { applyProgram } from './shell/file-programs.js';
import { premisesOn } from './shell/premises.js';
import { resolveText } from './shell/resolve-text.js';

/** What a command visibly does to files, with absolute paths. Successive writes to one file are one event. */
export function shellFileEvents(script: Script, files: ShellFiles): (ChangeEvent | ReadEvent)[] {
  const disk = diskBefore(undefined, script, files);
  return [...[...disk.reads].map((path): ReadEvent => ({ kind: 'read', path })), ...pairRenames(disk.changes())];
}

/** The files as `invocation` will find them. */
export function diskBefore(invocation: Invocation | undefined, script: Script, files: ShellFiles): Disk {
  const disk = new Disk(files);
  const holds = premisesOn(disk);
  for (const effect of script.effects) {
    if (effect.kind === 'run' && effect.invocation === invocation) break;
    if (holds(effect.premise) !== false) applyEffect(effect, disk);
  }
  return disk;
}

/** The files that one effect alone changes by hand and the globs that it reads, as far as the command line tells. */
export function touchedBy(effect: Effect): { edited: string[]; readGlobs: string[] } {
  const disk = new Disk({ read: () => undefined });
  applyEffect(effect, disk);
  return {
    edited: disk.changes().flatMap(({ path, indirect }) => (indirect ? [] : path)),
    readGlobs: [...disk.readGlobs],
  };
}

function applyEffect(effect: Effect, disk: Disk): void {
  if (effect.kind === 'run' || effect.kind === 'like') applyProgram(effect.invocation, disk);
  else if (effect.kind === 'read') disk.reads.add(effect.path);
  else if (effect.path !== undefined) {
    const { path, text, append } = effect;
    disk.write(path, resolveText(text, disk, { emptied: append ? undefined : path }), append);
  }
}
