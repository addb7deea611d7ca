import { MESSAGE_MARK } from '../adapter.js';
import { type Fields, fieldsOf, plainText } from '../payload.js';
import { stringOf } from '../transcripts/json.js';
import type { CallResult } from '../transcripts/types.js';

const REFUSED =
  /^(?:Error: )?(?:The user doesn't want to (?:proceed|take this action)|User rejected|The user (?:denied|declined))/;
const CANCELLED =
  /^(?:<tool_use_error>)?(?:Sibling tool call errored|Cancelled|Interrupted by user|Streaming fallback|Tool permission request failed|(?:Exit code \d+\n)?\[Request interrupted)/;
const DENIED =
  /^(?:<tool_use_error>|Error: )?(?:PreToolUse:|Hook PreToolUse|Blocked by hook|Permission (?:to use|for this)|Claude requested permissions|This (?:Bash )?command (?:requires approval|contains multiple operations)|\w+ operation blocked by hook|File is in a directory that is denied)/;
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
