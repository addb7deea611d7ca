// The ids of the lessons that conversations give. They are here because a retro names them too.
import { fingerprint } from '../../syntax/text.js';
import { promptId } from '../capture/trail.js';
import type { Seen } from './scan/conversations.js';
import type { ErrorMoment } from './scan/moments.js';

export const FAILURE_PREFIX = 'failed';
const ID_CHARS = 8;

export function idOfPrompt({ conversation, moment }: Seen<'prompt'>): string {
  return moment.captured?.id ?? promptId(conversation.id, moment.text);
}

/** The same for each time that one command was misused in one way. Undefined for any other failure. */
export function idOfFailure({ shape, misuse }: ErrorMoment): string | undefined {
  return shape && misuse && `${FAILURE_PREFIX}-${fingerprint(`${shape}\n${misuse}`).slice(-ID_CHARS)}`;
}
