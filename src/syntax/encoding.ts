// The one place where bytes become text, and text becomes bytes again.
// Only the library's reading of the byte order mark is used: its own decoders would add 2% to every call of the hook.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** The encoding that the bytes' first ones announce. Without such a mark, text is taken for UTF-8. */
export const markedEncoding = getBOMEncoding;

/** As far as git looks for a null byte, to tell that a file is binary. */
const BINARY_SNIFF_BYTES = 8000;

/** A decoder for the text that begins with `head`. It drops the mark. */
export function decoderFor(head: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(markedEncoding(head) ?? 'utf-8');
}

/** A file's text as its author saw it. Undefined for binary data. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const decoder = decoderFor(bytes);
  const isBinary = decoder.encoding === 'utf-8' && bytes.subarray(0, BINARY_SNIFF_BYTES).includes(0);
  return isBinary ? undefined : decoder.decode(bytes);
}

/** `text` in the encoding of `original`, with a mark if that has one. */
export function encodeLike(original: Uint8Array, text: string): Buffer {
  const encoding = markedEncoding(original);
  if (!encoding) return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}
