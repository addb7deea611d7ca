// Loading a code cache costs as much as it holds, so each host's commonest kinds of call have their own. The kind is
// guessed before the hook is loaded. A wrong guess costs time, and changes no answer.
import { readInput } from './stdio.js';

/** What each host calls the event before a tool. A host that is not here has one cache for all calls. */
const BEFORE_TOOL = new Map([
  ['claude-code', 'PreToolUse'],
  ['codex', 'PreToolUse'],
  ['copilot', 'preToolUse'],
  ['cursor', 'preToolUse'],
  ['gemini', 'BeforeTool'],
  ['opencode', 'tool.execute.before'],
  ['qwen', 'PreToolUse'],
]);

/** The name of the call's cache, and the payload if it was read to tell. */
export function peekAtCall(host: string, event: string | undefined): { cache: string; payload?: Buffer } {
  const before = BEFORE_TOOL.get(host);
  if (before === undefined) return { cache: 'hook' };
  const payload = readInput();
  const text = payload.toString('latin1');
  // Quotes inside a JSON string are escaped, so no file's content is taken for one of these.
  const holds = (word: string): boolean => text.includes(`"${word}"`);
  if (event !== before && !holds(before)) return { cache: 'hook', payload };
  const isCommand = holds('command') && !holds('apply_patch');
  return { cache: `hook-${host}-${isCommand ? 'command' : 'tool'}`, payload };
}
