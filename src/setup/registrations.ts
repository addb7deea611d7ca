// Finds the scars hooks in a host's JSON settings.
import { getNodeValue, type Node } from 'jsonc-parser';
import type { HooksWiring } from '../hosts/install.js';
import { fieldsOf, textAt } from '../hosts/payload.js';
import { type JsonPath, nodeAt, parseSettings, settingsError } from '../syntax/jsonc.js';

export interface Registration {
  event: string;
  /** Where the handler stands. */
  path: JsonPath;
  command: string;
  /** The same text, unless the host has a field for Windows. */
  windowsCommand: string;
  /** It does nothing but start scars. A command that the user built around scars is theirs. */
  ours: boolean;
}

const GENERATED = /^(?:(?:exec sh -c ')?exec 2>\/dev\/null; |set p -de \\'';)/;
const PLAIN = /^(?:scars|node (?:"[^"]*"|[\w./]+)) hook [\w-]+(?: \w+)?$/;

export type HookTexts = Pick<Registration, 'command' | 'windowsCommand'>;

export function commandsOf(handler: unknown): HookTexts {
  const { args } = fieldsOf(handler);
  const command = [textAt(handler, 'bash', 'command') ?? '', ...(Array.isArray(args) ? args : [])].join(' ');
  return { command, windowsCommand: textAt(handler, 'commandWindows', 'powershell') ?? command };
}

export function hasCommandsOf(found: HookTexts, handler: object): boolean {
  const { command, windowsCommand } = commandsOf(handler);
  return found.command === command && found.windowsCommand === windowsCommand;
}

/** Throws unless the text is JSON in which each of the host's events can take a hook. */
export function validateSettings(file: string, text: string, wiring: HooksWiring): Node {
  const root = parseSettings(file, text);
  const hooks = nodeAt(text, ['hooks']);
  if (hooks && hooks.type !== 'object')
    throw settingsError(file, text, hooks.offset, 'has a "hooks" that is not an object');
  for (const { name } of wiring.events) {
    const list = nodeAt(text, ['hooks', name]);
    if (list && list.type !== 'array')
      throw settingsError(file, text, list.offset, `has a "${name}" that is not a list`);
  }
  return root;
}

function handlersOf(item: unknown, path: JsonPath, grouped: boolean): [unknown, JsonPath][] {
  if (!grouped) return [[item, path]];
  const { hooks } = fieldsOf(item);
  return Array.isArray(hooks) ? hooks.map((handler, index) => [handler, [...path, 'hooks', index]]) : [];
}

export function findRegistrations(text: string, host: string, wiring: HooksWiring): Registration[] {
  const hooks = nodeAt(text, ['hooks']);
  return Object.entries(fieldsOf(hooks && getNodeValue(hooks))).flatMap(([event, list]) =>
    (Array.isArray(list) ? list : [])
      .flatMap((item, index) => handlersOf(item, ['hooks', event, index], wiring.grouped))
      .flatMap(([handler, path]) => {
        const { command, windowsCommand } = commandsOf(handler);
        if (!command.includes('scars') || !command.includes(` hook ${host}`)) return [];
        return { event, path, command, windowsCommand, ours: GENERATED.test(command) || PLAIN.test(command) };
      }),
  );
}
