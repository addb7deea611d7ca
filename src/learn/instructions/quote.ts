import { safeQuote } from '../../syntax/secrets.js';

/** Room for the words that follow the name. */
const TAIL_CHARS = 40;

/** An instruction cut to `most` characters, from the sentence that the rule with this `title` came from if it must be. */
export function quoteOf(instruction: string, title: string, most: number): string {
  const name = /`[^`]+`/.exec(title)?.[0];
  const at = name === undefined ? -1 : instruction.indexOf(name);
  if (instruction.length <= most || at + TAIL_CHARS < most) return safeQuote(instruction, most);
  const stop = instruction.lastIndexOf('. ', at);
  return safeQuote(stop === -1 ? instruction : instruction.slice(stop + 2), most);
}
