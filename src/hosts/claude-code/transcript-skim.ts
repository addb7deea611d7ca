// Three quarters of a transcript's bytes are progress reports, thoughts and the output of calls that worked. These
// are known by a few keys, with no parse. Inside a JSON string every quote is escaped, so text cannot imitate a key.
import type { Fields } from '../payload.js';
import { readLines, recordOf } from '../transcripts/lines.js';
import type { TranscriptDamage } from '../transcripts/types.js';

/** The keys that say what kind of record a line holds come within this many bytes. */
const HEAD_BYTES = 900;
/**
 * A second `parentUuid` in a line means that a record was cut off and the next written straight after it. Only the
 * key's end is looked for, because a search is fastest when it begins with a rare letter.
 */
const PARENT_KEY = Buffer.from('Uuid":');
const CLOSING_BRACE = 0x7d;
const ENVELOPE = /^\{"parentUuid":[^{[]*/;
const PLAIN_RESULT = /^\{"role":"user","content":\[\{"tool_use_id":"([\w-]+)","type":"tool_result",/;
const THOUGHT = /^\{[^{[]*"content":\[\{"type":"thinking"/;
/** Tried where a key ends. It matches the keys that show a failure, a person's words, another call or another record. */
const WORTH_PARSING =
  /(?<="(?:is_error|interrupted))":true|(?<="(?:text|tool_use_id|backgroundTaskId|parentUuid|operation|snapshot))|(?<="type)":"tool_use"/y;

/** The file's records. With `brief`, a call that worked comes as a stand-in that holds only the call's id. */
export function* skimRecords(file: string, damage: TranscriptDamage, brief: boolean): Generator<Fields> {
  for (const line of readLines(file, damage)) {
    const skimmed = line[line.length - 1] === CLOSING_BRACE ? skim(line, brief) : undefined;
    const record = skimmed === undefined ? recordOf(line, damage) : skimmed;
    if (record) yield record;
  }
}

/** Null for a line that says nothing, and undefined for one that must be parsed. */
function skim(line: Buffer, brief: boolean): Fields | null | undefined {
  const head = line.toString('latin1', 0, HEAD_BYTES);
  const envelope = ENVELOPE.exec(head)?.[0];
  if (envelope === undefined) return undefined;
  if (envelope.endsWith('"type":"progress","data":'))
    return line.includes(PARENT_KEY, envelope.length) ? undefined : null;
  if (!envelope.endsWith('"message":')) return undefined;
  const message = head.slice(envelope.length);
  const result = brief && envelope.includes('"type":"user"') ? PLAIN_RESULT.exec(message) : null;
  const opening = result ?? THOUGHT.exec(message);
  if (!opening || isWorthParsing(line, envelope.length + opening[0].length)) return undefined;
  return result && { type: 'brief-result', callId: result[1] };
}

function isWorthParsing(line: Buffer, from: number): boolean {
  const text = line.toString('latin1');
  for (let at = text.indexOf('":', from); at !== -1; at = text.indexOf('":', at + 2)) {
    WORTH_PARSING.lastIndex = at;
    if (WORTH_PARSING.test(text)) return true;
  }
  return false;
}
