// The examples of `scars new`. Each is given as a bare command, line of code, path or message, or as session lines.
import { needs, triggerKind } from '../engine/kinds.js';
import { isSession } from '../prove/scenario.js';
import type { Block, Example } from '../scar/page.js';
import type { Scar, Trigger } from '../scar/types.js';
import { messageOf } from '../syntax/shell/messages.js';
import { tryParseShell } from '../syntax/shell/parse.js';
import type { NewScarOptions } from './new-options.js';

/** `ran`, `asked` and `claims` say nothing of a conversation in which nothing has happened. */
const OPENING = ['user: Carry on.', 'edit: src/example.ts'];

export function examplesOf(scar: Scar, options: NewScarOptions): Example[] {
  const [trigger] = scar.triggers;
  const each = (expect: Example['expect'], texts: readonly string[]): Example[] =>
    texts.map((text) => ({ expect, ...blockOf(text, trigger, scar, options.language) }));
  return [...each('bad', options.bad ?? obviousBad(options)), ...each('good', options.good ?? [])];
}

export function writesCommitMessage(text: string): boolean {
  return tryParseShell(text, '/')?.invocations.some((invocation) => messageOf(invocation) !== undefined) ?? false;
}

/** The command or the file that the scar names, when no condition could stand in the way. */
function obviousBad({ command, file, paths = [], if: wanted, unless }: NewScarOptions): string[] {
  if (wanted || unless) return [];
  if (command !== undefined) return [command];
  const path = paths.find((glob) => !/[*?[{!]/.test(glob));
  return file && path ? [`${file[0]}: ${path.replace(/^\//, '').replace(/\/$/, '/example')}`] : [];
}

function blockOf(text: string, trigger: Trigger | undefined, scar: Scar, language = 'text'): Block {
  const { about = 'content', side } = trigger ? triggerKind(trigger.kind) : {};
  // Code such as `user: User` reads like a session too, and is one only if there is a conversation to play.
  const looksBack = needs(scar, 'conversation') || needs(scar, 'tools');
  if ((about !== 'content' || looksBack) && isSession(text)) return { tag: 'session', text };
  if (!trigger || about === 'content') return { tag: side === 'before' ? 'diff' : language, text };
  const word = sessionWordOf(trigger, text);
  if (word === 'run' && !looksBack) return { tag: 'sh', text };
  const line = `${word}: ${text.replaceAll('\n', word === 'commit' ? '\\n' : ' ')}`;
  return { tag: 'session', text: [...(looksBack ? OPENING : []), line].join('\n') };
}

function sessionWordOf(trigger: Trigger, text: string): string | undefined {
  if (trigger.kind === 'file') return trigger.actions[0];
  const { events } = triggerKind(trigger.kind);
  if (events.includes('message') && !writesCommitMessage(text)) return 'commit';
  return events.includes('command') ? 'run' : events.includes('prompt') ? 'user' : events[0];
}
