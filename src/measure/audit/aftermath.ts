// What the agent did after a fire, from its transcript.
import type { Action } from '../../engine/actions.js';
import { findTranscripts, readDistinct } from '../../hosts/transcripts/index.js';
import type { Entry } from '../../hosts/transcripts/types.js';
import type { Project } from '../../project/project.js';
import { safeQuote } from '../../syntax/secrets.js';
import type { Fire } from '../log/read.js';

/** What a model is shown of the steps after a fire. The user pays for each token. */
const MOST_STEPS = 8;
const STEP_CHARS = 500;

/**
 * The next steps of each fire's conversation, masked, up to the user's next words. Empty where there is no transcript.
 */
export function stepsAfter(project: Project, fires: readonly Fire[]): Map<Fire, string[]> {
  const steps = new Map(fires.map((fire): [Fire, string[]] => [fire, []]));
  const since = Math.min(...fires.map(({ timestamp }) => Date.parse(timestamp)));
  const following = new Set(fires);
  for (const entry of readDistinct(findTranscripts(project, { since }).transcripts, since)) {
    for (const fire of following) {
      if (entry.session !== fire.session_id || !(entry.time >= Date.parse(fire.timestamp))) continue;
      const own = steps.get(fire) ?? [];
      const step = describeStep(entry);
      if (step) own.push(safeQuote(step, STEP_CHARS));
      if (own.length >= MOST_STEPS || entry.kind === 'prompt') following.delete(fire);
    }
    if (following.size === 0) break;
  }
  return steps;
}

function describeStep(entry: Entry): string | undefined {
  if (entry.kind === 'prompt') return `user: ${entry.text}`;
  if (entry.kind === 'reply') return `agent: ${entry.text}`;
  if (entry.kind !== 'call') return undefined;
  return `call (${entry.result.status}): ${entry.actions.map(describeAction).join('; ') || entry.tool}`;
}

function describeAction(action: Action): string {
  switch (action.kind) {
    case 'command':
      return action.command;
    case 'write':
      return `write ${action.path}\n${action.content}`;
    case 'edit':
      return `edit ${action.path}\n${action.replacements.map((each) => `- ${each.old}\n+ ${each.new}`).join('\n')}`;
    case 'patch':
      return action.text;
    case 'tool':
      return action.name;
    default:
      return `${action.kind} ${action.path}`;
  }
}
