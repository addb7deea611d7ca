// What in a settings file keeps a host from running hooks that are rightly registered.
import fs from 'node:fs';
import { type ParseError, parse } from 'jsonc-parser';
import type { Host } from '../hosts/host.js';
import type { HooksWiring } from '../hosts/install.js';
import { fieldsOf } from '../hosts/payload.js';
import { markedEncoding } from '../syntax/encoding.js';

interface Obstacle {
  message: string;
  fix: string;
}

type Rules = Pick<HooksWiring, 'tolerates' | 'fault' | 'switchedOff'>;

interface SettingsFile {
  file: string;
  /** As the user knows it. */
  name: string;
  text: string;
}

function formFault({ file, text }: SettingsFile, { tolerates }: Rules): string | undefined {
  if (!tolerates) return undefined;
  const marked = fs.existsSync(file) ? markedEncoding(fs.readFileSync(file)) : null;
  if (marked && marked !== 'utf-8') return 'it is saved as UTF-16, and not as UTF-8';
  if (marked && !tolerates.includes('byte order mark')) return 'it is saved with a byte order mark';
  const errors: ParseError[] = [];
  const takesComments = tolerates.includes('comments');
  parse(text, errors, { disallowComments: !takesComments });
  if (errors.length === 0) return undefined;
  return takesComments ? 'it has a trailing comma' : 'it has comments or a trailing comma';
}

export function obstaclesIn(settingsFile: SettingsFile, host: Host, wiring: Rules): Obstacle[] {
  const { name, text } = settingsFile;
  const settings = fieldsOf(parse(text));
  const fault = formFault(settingsFile, wiring) ?? wiring.fault?.(settings);
  const off = wiring.switchedOff?.(settings);
  return [
    ...(fault
      ? [{ message: `${host.title} ignores all of ${name}: ${fault}.`, fix: 'Mend that, or no hook in it runs.' }]
      : []),
    ...(off ? [{ message: `${name} has ${off}, so nothing is checked.`, fix: 'Remove that setting.' }] : []),
  ];
}
