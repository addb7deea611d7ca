// The trail of a conversation: what was typed, done and answered, masked and cut short. Every hook call adds a line
// and reads nothing. Which of the prompts are lessons is worked out later, by `sift.ts`.
import fs from 'node:fs';
import type { Action } from '../../engine/actions.js';
import { appendRecords } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import { maskSecrets, safeLine, safeQuote } from '../../syntax/secrets.js';
import { fingerprint } from '../../syntax/text.js';

/** Enough of a command or an edit to draft a scar from. While the host keeps its transcript, that has the rest. */
const ACTION_CHARS = 3000;
const MOST_REPLACEMENTS = 10;
const QUOTE_CHARS = 200;
const ID_CHARS = 8;

export const PROMPT_PREFIX = 'said';

/** Where a prompt was typed. */
export interface PromptPlace {
  session: string;
  host: string;
  cwd: string;
}

export type TrailLine = { time: number /** The scars that spoke, and let it go ahead. */; told?: string[] } & (
  | ({
      t: 'prompt';
      id: string;
      /** The person's own words, which may be none. */
      text: string;
      /** It is the reason given for refusing the call with this key. */
      refuses?: string;
    } & PromptPlace)
  | {
      t: 'call';
      key: string;
      tool: string;
      cwd: string;
      actions: Action[];
      /** A scar stopped it. */
      denied?: true;
      /** For a command: the scars that watch its program, and did not fire. */
      passed?: string[];
    }
  | { t: 'result'; key: string; ok?: boolean }
  /** The end of a turn. */
  | { t: 'reply'; text: string }
);

export type TrailLineOf<Type extends TrailLine['t']> = Extract<TrailLine, { t: Type }>;

/** The id of a prompt's lesson, the same whether it was captured or read from a transcript. */
export function promptId(session: string, text: string): string {
  return `${PROMPT_PREFIX}-${fingerprint(`${session}\n${safeLine(text, QUOTE_CHARS)}`).slice(-ID_CHARS)}`;
}

export function captureFolder(project: Project): string {
  return join(project.stateDir, 'capture');
}

export function trailsFolder(project: Project): string {
  return join(captureFolder(project), 'trails');
}

export function trailFile(project: Project, session: string): string {
  return join(trailsFolder(project), `${fingerprint(session)}.jsonl`);
}

export function addToTrail(project: Project, session: string, ...lines: TrailLine[]): void {
  appendRecords(trailFile(project, session), lines);
}

/** A trail that is missing is empty, and a torn line is left out. */
export function readTrail(file: string, { sinceLastReply = false } = {}): TrailLine[] {
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(file);
  } catch {
    return [];
  }
  const start = sinceLastReply ? bytes.lastIndexOf('\n{"t":"reply"') + 1 : 0;
  return parseLines<TrailLine>(bytes.toString('utf8', start)).filter(({ t }) => t);
}

export function parseLines<Line>(text: string): Line[] {
  return text.split('\n').flatMap((line) => {
    try {
      return line.startsWith('{') ? [JSON.parse(line) as Line] : [];
    } catch {
      return [];
    }
  });
}

/** The calls that neither ended nor were stopped by a scar. Most often the user refused them. */
export function unendedCalls(lines: readonly TrailLine[]): TrailLineOf<'call'>[] {
  const ended = new Set(lines.flatMap((line) => (line.t === 'result' ? line.key : [])));
  return lines.filter((line): line is TrailLineOf<'call'> => line.t === 'call' && !line.denied && !ended.has(line.key));
}

/** An action as the trail keeps it. A text that was cut ends in an ellipsis. */
export function maskedAction(action: Action): Action {
  const kept = (text: string): string => safeQuote(text, ACTION_CHARS);
  switch (action.kind) {
    case 'command':
      return { ...action, command: kept(action.command) };
    case 'write':
      return { ...action, content: kept(action.content) };
    case 'notebook':
      return { ...action, source: kept(action.source) };
    case 'patch':
      return { ...action, text: kept(action.text) };
    case 'edit': {
      const first = action.replacements.slice(0, MOST_REPLACEMENTS);
      return { ...action, replacements: first.map((each) => ({ ...each, old: kept(each.old), new: kept(each.new) })) };
    }
    case 'tool':
      return { ...action, input: maskedInput(action.input) };
    case 'read':
    case 'delete':
      return action;
  }
}

/** A secret is often known by its key, so the input is masked as the JSON that it is. */
function maskedInput(input: unknown): unknown {
  const text = JSON.stringify(input) ?? '';
  return text.length <= ACTION_CHARS && maskSecrets(text) === text ? input : safeQuote(text, ACTION_CHARS);
}
