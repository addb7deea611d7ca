import { MESSAGE_MARK } from '../adapter.js';
import { type Fields, fieldsOf, plainText } from '../payload.js';
import { stringOf } from '../transcripts/json.js';
import type { CallResult } from '../transcripts/types.js';

// How the client's error begins, as regexes, when the person refused a call, it was cut short, or a rule denied it.
const REFUSALS = [
  "The user doesn't want to proceed",
  "The user doesn't want to take this action",
  'User rejected',
  'The user denied',
  'The user declined',
];
const CANCELLATIONS = [
  'Sibling tool call errored',
  'Cancelled',
  'Interrupted by user',
  'Streaming fallback',
  'Tool permission request failed',
  '(?:Exit code \\d+\\n)?\\[Request interrupted',
];
const DENIALS = [
  'PreToolUse:',
  'Hook PreToolUse',
  'Blocked by hook',
  'Permission to use',
  'Permission for this',
  'Claude requested permissions',
  'This (?:Bash )?command requires approval',
  'This (?:Bash )?command contains multiple operations',
  '\\w+ operation blocked by hook',
  'File is in a directory that is denied',
];
const REFUSED = new RegExp(`^(?:Error: )?(?:${REFUSALS.join('|')})`);
const CANCELLED = new RegExp(`^(?:<tool_use_error>)?(?:${CANCELLATIONS.join('|')})`);
const DENIED = new RegExp(`^(?:<tool_use_error>|Error: )?(?:${DENIALS.join('|')})`);
const FEEDBACK = /(?:the user said|reason for the rejection):\s*/;
const CANNED_FEEDBACK = /^The user wants to clarify these questions/;
const CLIENT_NOTE = /\n\nNote: The user's next message may contain[\s\S]*$/;

/** How a call ended. `record` is the line that holds the `tool_result` block. */
export function resultOf(block: Fields, record: Fields): CallResult {
  const output = plainText(block.content);
  if (block.is_error === true) return { status: statusOfError(output, record), output };
  const details = fieldsOf(record.toolUseResult);
  const result: CallResult = { status: details.interrupted === true ? 'cancelled' : 'ok', output };
  if (details.backgroundTaskId) result.background = true;
  // A null `originalFile` on an update means only that the file was too long to record.
  const original = details.originalFile ?? details.original_file ?? details.originalFileContents;
  if (details.type === 'create') result.original = null;
  else if (typeof original === 'string') result.original = original;
  return result;
}

/** What the person typed when they refused a call. */
export function feedbackOf({ status, output }: CallResult, record: Fields): string | undefined {
  if (status !== 'refused') return undefined;
  const lead = FEEDBACK.exec(output);
  const text = stringOf(record.userFeedback) ?? (lead ? output.slice(lead.index + lead[0].length) : undefined);
  return text === undefined || CANNED_FEEDBACK.test(text) ? undefined : text.replace(CLIENT_NOTE, '');
}

function statusOfError(output: string, record: Fields): CallResult['status'] {
  const { source } = fieldsOf(record.permissionDecision);
  if (record.toolCallEnded === 'stopped_during_run' || CANCELLED.test(output)) return 'cancelled';
  // Without a terminal nobody is asked, yet the client still writes "user-rejected".
  if (record.toolDenialKind === 'user-rejected') return source === 'config' || source === 'hook' ? 'denied' : 'refused';
  if (REFUSED.test(output) || (output.startsWith('Permission for this') && FEEDBACK.test(output))) return 'refused';
  return record.toolDenialKind || DENIED.test(output) || output.startsWith(MESSAGE_MARK) ? 'denied' : 'failed';
}
