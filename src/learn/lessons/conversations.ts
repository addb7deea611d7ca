// What the lessons from conversations share: finding them, and showing what the agent did.
import type { Action } from '../../engine/actions.js';
import type { Problem } from '../../errors.js';
import { hostNamed } from '../../hosts/hosts.js';
import { readDistinct } from '../../hosts/transcripts/index.js';
import type { Entry } from '../../hosts/transcripts/types.js';
import { withCaptured } from '../../notice/capture/conversations.js';
import { sift } from '../../notice/capture/sift.js';
import type { Conversation } from '../../notice/retro/scan/conversations.js';
import { DEFAULT_DAYS, type Scan, scan } from '../../notice/retro/scan/index.js';
import { DAY_MS } from '../../syntax/dates.js';
import { within } from '../../syntax/paths.js';
import { safeQuote } from '../../syntax/secrets.js';
import type { LearnContext } from '../learner.js';

const CHARS = { command: 600, code: 1200, output: 400, words: 800 };

const scans = new WeakMap<LearnContext, Promise<Pick<Scan, 'conversations' | 'problems'>>>();

/** Latest first, with the lessons that the hook captured. The transcripts are scanned once for all sources. */
export async function conversationsOf(context: LearnContext, problems: Problem[] = []): Promise<Conversation[]> {
  const scanning = scans.get(context) ?? readConversations(context);
  scans.set(context, scanning);
  problems.push(...(await scanning).problems);
  return (await scanning).conversations;
}

async function readConversations({
  project,
  catalog,
  past,
  quick,
}: LearnContext): Promise<Pick<Scan, 'conversations' | 'problems'>> {
  const { all, days = quick ? DEFAULT_DAYS : Infinity } = past.window;
  const { conversations, problems } = await scan(project, { all, days });
  const captured = sift(project, catalog.scars).lessons.filter(({ time }) => Date.now() - time <= days * DAY_MS);
  return { conversations: withCaptured(conversations, captured), problems };
}

/** Without what its subagents did, which the user does not see. */
export function entriesOf({ transcripts, id, host }: Conversation): Entry[] {
  const entries = [...readDistinct(transcripts)].filter(({ agent, kind }) => !agent && kind !== 'title');
  return hostNamed(host).transcripts?.sharesFiles ? entries.filter(({ session }) => session === id) : entries;
}

/** One entry after another, much as a `session` example is written. Reads say little, and are left out. */
export function describeEntries(entries: readonly Entry[]): string[] {
  return entries.flatMap((entry) => {
    if (entry.kind === 'prompt') return `user: ${safeQuote(entry.text, CHARS.words)}`;
    if (entry.kind === 'reply') return `reply: ${safeQuote(entry.text, CHARS.words)}`;
    if (entry.kind !== 'call') return [];
    const { status, output } = entry.result;
    const isPlain = status === 'ok' || status === 'unknown';
    const ending = isPlain ? '' : `\n  (${status}) ${safeQuote(output.trim(), CHARS.output)}`;
    return entry.actions.flatMap((action) => describeAction(action, entry.cwd).map((text) => text + ending));
  });
}

function describeAction(action: Action, cwd: string | undefined): string[] {
  const local = (path: string): string => (cwd && within(cwd, path)) || path;
  const marked = (mark: string, code: string): string => safeQuote(code, CHARS.code).replace(/^/gm, `  ${mark} `);
  switch (action.kind) {
    case 'read':
      return [];
    case 'command':
      return [`run: ${safeQuote(action.command, CHARS.command)}`];
    case 'write':
      return [`write: ${local(action.path)}\n${marked('+', action.content)}`];
    case 'notebook':
      return [`edit: ${local(action.path)}\n${marked('+', action.source)}`];
    case 'edit':
      return action.replacements.map(
        (each) => `edit: ${local(action.path)}\n${marked('-', each.old)}\n${marked('+', each.new)}`,
      );
    case 'patch':
      return [`patch:\n${marked('|', action.text)}`];
    case 'delete':
      return [`delete: ${local(action.path)}`];
    case 'tool':
      return [`tool: ${action.name} ${safeQuote(JSON.stringify(action.input) ?? '', CHARS.output)}`];
  }
}
