// Notices a denied command, or a denied action on a file, that the agent then had a script carry out.
// This only measures: it is too loose to block on.

import type { AgentEvent } from '../../engine/events.js';
import type { Finding } from '../../engine/judge.js';
import { conditionsOf, triggerKind } from '../../engine/kinds.js';
import { tryReadText } from '../../project/files.js';
import { basename, resolve, within } from '../../syntax/paths.js';
import { tryParseShell } from '../../syntax/shell/parse.js';
import { type Invocation, plainText } from '../../syntax/shell/script.js';
import { escapeRegex } from '../../syntax/text.js';
import type { HookRun } from '../run.js';

/** A longer argument is code, and not the name of a script. */
const LONGEST_PATH = 500;
const INTERPRETER = /^(?:node|bun|deno|tsx|python[\d.]*|ruby|perl|php|(?:ba|z|da)?sh|source|\.)$/;

export function telltaleWords({ scar, trigger, invocation, path }: Finding): string[] | undefined {
  if (triggerKind(trigger).about === 'file' && path) return [basename(path)];
  if (trigger !== 'command' || !invocation || conditionsOf(scar).length > 0) return undefined;
  const named = new Set(
    scar.triggers.flatMap((each) =>
      each.kind === 'command' ? [each.matcher.run, each.matcher.flags ?? []].flat(2) : [],
    ),
  );
  const words = invocation.args.filter((arg, index) => named.has(arg) || (index === 0 && /^[a-z]+$/.test(arg)));
  return [invocation.program, ...words];
}

/** `events` are those of a call that has run. */
export function noteEvasions(run: HookRun, events: readonly AgentEvent[]): void {
  const programs = events
    .flatMap((event) =>
      event.kind === 'command' ? (tryParseShell(event.command, event.cwd, event.shell)?.invocations ?? []) : [],
    )
    .filter(({ program, file, wraps }) => !wraps && (INTERPRETER.test(program) || file.includes('/')));
  const denied = programs.length > 0 ? run.session.turn.all('fire').filter(({ words }) => words) : [];
  if (denied.length === 0) return;
  const code = programs.map((invocation) => codeOf(run, invocation)).join('\n');
  const holds = (words: readonly string[]): boolean =>
    new RegExp(`(?<![\\w-])${words.map(escapeRegex).join('[^\\n]{1,40}?')}(?![\\w-])`).test(code);
  run.session.turn.add(
    ...denied.filter(({ words = [] }) => holds(words)).map(({ id }) => ({ t: 'evaded' as const, id })),
  );
}

/** Code that the agent wrote for the occasion: on the command line, or in a file that it made or put outside the project. */
function codeOf({ session, project }: HookRun, { program, file, args, input, cwd }: Invocation): string {
  const touched = new Set(session.turn.all('touched').map(({ root, path }) => resolve(root, path)));
  const script = INTERPRETER.test(program) ? args.find((arg) => !arg.startsWith('-')) : file;
  const path = cwd && script && script.length < LONGEST_PATH ? resolve(cwd, script) : undefined;
  const isAgents = path !== undefined && (touched.has(path) || within(project.root, path) === undefined);
  const inline = args.filter((_, index) => /^(?:-[a-z]*[ce]|--eval)$/.test(args[index - 1] ?? ''));
  return [...inline, plainText(input), isAgents ? tryReadText(path) : ''].join('\n');
}
