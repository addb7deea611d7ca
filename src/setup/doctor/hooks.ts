// The health of one host's command hooks.

import { parse } from 'jsonc-parser';
import { ScarsError } from '../../errors.js';
import type { HookEvent } from '../../hosts/install.js';
import { fieldsOf } from '../../hosts/payload.js';
import { tryReadText } from '../../project/files.js';
import { tryReadInside } from '../../project/links.js';
import { displayPath } from '../../project/scars.js';
import { join } from '../../syntax/paths.js';
import { obstaclesIn } from '../obstacles.js';
import { findRegistrations, type Registration, validateSettings } from '../registrations.js';
import { settingsFiles } from '../wire-hooks.js';
import { examineCommand, type HookedHost, initCommand } from './command.js';
import { type Checkup, fail, ok, warn } from './diagnosis.js';

interface Settings {
  file: string;
  name: string;
  text: string;
  /** The user's own file, which no clone can have written. */
  user: boolean;
  registrations: Registration[];
}

/** In the order in which one overrides another. */
function readSettings({ project, host, wiring }: HookedHost): Settings[] {
  return [true, false].flatMap((user) =>
    settingsFiles(project, host, wiring, user).flatMap((file) => {
      const text = tryReadInside(project, file);
      if (!text?.trim()) return [];
      return {
        file,
        name: displayPath(project, file),
        text,
        user,
        registrations: findRegistrations(text, host.name, wiring),
      };
    }),
  );
}

/** Empty when the host has no scars hook. */
export function* examineHooks(subject: HookedHost): Generator<Checkup> {
  const { host, wiring } = subject;
  const all = readSettings(subject);
  const wired = all.filter(({ text }) => text.includes(`hook ${host.name}`));
  const plugin = all
    .map(({ text }) => wiring.enablesPlugin?.(fieldsOf(parse(text))))
    .findLast((on) => on !== undefined);
  if (wired.length === 0 && !plugin) return;

  for (const settings of all) {
    if (wired.includes(settings)) yield* examineFile(subject, settings);
    else
      for (const { message, fix } of obstaclesIn(settings, host, { switchedOff: wiring.switchedOff }))
        yield fail(message, fix);
  }
  const places = [...wired.map(({ name }) => name), ...(plugin ? ['the scars plugin'] : [])];
  if (plugin && wired.length === 0) yield ok('It is guarded by the scars plugin, which doctor does not fire.');
  if (places.length > 1) {
    yield warn(
      `It is registered in ${places.join(' and in ')}. Each call is logged once, but may start scars twice.`,
      `Keep one: \`scars uninstall --agent ${host.name}\` removes the project's, and with --user your own.`,
    );
  }
}

function* examineFile(subject: HookedHost, settings: Settings): Generator<Checkup> {
  const { project, host, wiring } = subject;
  const { name, text, user, registrations } = settings;
  try {
    validateSettings(name, text, wiring);
  } catch (error) {
    if (!(error instanceof ScarsError)) throw error;
    return yield fail(error.message, `Mend the file: until then ${host.title} runs no hook from it.`);
  }
  for (const { message, fix } of obstaclesIn(settings, host, wiring)) yield fail(message, fix);

  const of = (event: HookEvent): Registration[] => registrations.filter((found) => found.event === event.name);
  const named = (events: HookEvent[]): string => events.map((event) => event.name).join(', ');
  const missing = wiring.events.filter((event) => of(event).length === 0);
  const doubled = wiring.events.filter((event) => of(event).length > 1);
  if (missing.length > 0)
    yield fail(`${name} has no scars hook for ${named(missing)}.`, `Run ${initCommand(host, user)}.`);
  if (doubled.length > 0)
    yield warn(`${name} starts scars twice for ${named(doubled)}.`, `Run ${initCommand(host, user)}.`);

  const event = wiring.events.find(({ phase }) => phase === 'before');
  const [before] = event ? of(event) : [];
  if (event && before) yield* examineCommand(subject, settings, event, before);

  const { approval } = wiring;
  if (approval && !approval.covers(tryReadText(join(host.home(project.env), approval.file)) ?? '', settings.file)) {
    yield warn(`The hooks in ${name} have not been approved, so they do not run yet.`, host.advice);
  }
}
