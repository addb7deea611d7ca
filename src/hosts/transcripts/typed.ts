// Hosts and the apps around them write a great deal in the user's name. This keeps what a person typed.
import { MESSAGE_MARK } from '../adapter.js';

/** The tags of context that is put before or after typed text, as regexes. */
const WRAPPER_TAGS = [
  'system[-_]reminder',
  'system[-_]instructions?',
  'ide_[a-z_]+',
  'hook_context',
  'session_context',
  'environment_context',
  'current_datetime',
  'user-prompt-submit-hook',
  'browser_instruction',
  'attached_files',
  'additional_data',
  'image_files',
];
const WRAPPER = new RegExp(`<(${WRAPPER_TAGS.join('|')})(?:\\s[^<>]{0,300})?>`, 'g');

/** A message that opens with one of these tags is machine-made to its end, even past the closing tag. */
const MACHINE_TAGS = [
  'task-notification',
  'teammate-message',
  'agent-message',
  'agent-notification',
  'cross-session-message',
  'local-command-[a-z]+',
  'command-[a-z]+',
  'bash-[a-z]+',
  'user_shell_command',
  'user_action',
  'user_instructions',
  'hook_prompt',
  'skill',
  'skill-context',
  'turn_aborted',
  'subagent_notification',
  'system_notification',
  'scheduled-task',
  'goal_context',
  'codex_internal_context',
  'state_snapshot',
  'tick',
];
const MACHINE_TAG = new RegExp(`^<(?:${MACHINE_TAGS.join('|')})[\\s>]`);

const MACHINE_OPENINGS = [
  'Implement the following plan:',
  'Implement the proposed plan.',
  'PLEASE IMPLEMENT THIS PLAN:',
  'This session is being continued from a previous conversation',
  'Caveat: The messages below were generated',
  'Base directory for this skill:',
  '# AGENTS.md instructions',
  'Another Claude session sent a message',
  'Your task is to create a detailed summary of the conversation',
  'Continue from where you left off.',
  'Operation stopped by hook',
  'Unknown skill:',
  'Unknown slash command:',
  'Tool loaded.',
  'Find the "AI" comments below',
  "I've written your instructions in comments in the code",
  'You have not yet marked the task as complete',
  'System: Please continue.',
  MESSAGE_MARK,
];

/** Cursor puts the plan's name first. */
const PLAN_BUTTON = /^(?:.{0,200}\n+)?Implement the plan as specified/;
const HOOK_FEEDBACK = /^[A-Z][A-Za-z]+(?::\w+)? hook (?:feedback|error|blocking error|additional context)\b/;
const IMAGE_NOTE = /\[Image: (?:source|original)[^\]\n]{0,300}\]/g;

/** The person's own words in a user message, or undefined when it has none. */
export function typedText(message: string): string | undefined {
  const text = withoutWrappers(message).replace(IMAGE_NOTE, '').trim();
  if (MACHINE_TAG.test(text) || PLAN_BUTTON.test(text) || HOOK_FEEDBACK.test(text)) return undefined;
  return text === '' || MACHINE_OPENINGS.some((opening) => text.startsWith(opening)) ? undefined : text;
}

/** The text between `<tag>` and its closing tag. */
export function tagged(text: string, tag: string): string | undefined {
  const open = text.indexOf(`<${tag}>`);
  const close = open === -1 ? -1 : text.indexOf(`</${tag}>`, open);
  return close === -1 ? undefined : text.slice(open + tag.length + 2, close).trim();
}

function withoutWrappers(text: string): string {
  const unclosed = new Set<string>();
  let kept = '';
  let from = 0;
  for (const { index, 1: tag = '' } of text.matchAll(WRAPPER)) {
    if (index < from || unclosed.has(tag)) continue;
    const close = text.indexOf(`</${tag}>`, index);
    if (close === -1) unclosed.add(tag);
    else {
      kept += text.slice(from, index);
      from = close + tag.length + 3;
    }
  }
  return kept + text.slice(from);
}
