import fs from 'node:fs';
import { Decompress } from 'fzstd';
import { decoderFor, markedEncoding } from '../../syntax/encoding.js';

/** Small at first, because a search reads only the head of most files. */
const FIRST_CHUNK_BYTES = 32 * 1024;
const CHUNK_BYTES = 512 * 1024;

/** A new buffer for each file would keep the garbage collector busy. */
const spareBuffers: Buffer[] = [];

/** A file's content as UTF-8, in pieces. Each piece is valid only until the next is asked for. */
export function* readChunks(file: string): Generator<Buffer> {
  let decoder: ReturnType<typeof decoderFor> | null | undefined;
  for (const chunk of file.endsWith('.zst') ? decompressed(file) : rawChunks(file)) {
    // A file with no mark is UTF-8 already, and is not copied.
    if (decoder === undefined) decoder = markedEncoding(chunk) && decoderFor(chunk);
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
}

function* decompressed(file: string): Generator<Buffer> {
  const pieces: Buffer[] = [];
  const stream = new Decompress((piece) => void pieces.push(Buffer.from(piece)));
  for (const chunk of rawChunks(file)) {
    // Fed in small parts, since a part can grow a thousandfold. The decoder keeps what it is given.
    for (let at = 0; at < chunk.length; at += FIRST_CHUNK_BYTES) {
      stream.push(Uint8Array.from(chunk.subarray(at, at + FIRST_CHUNK_BYTES)));
      yield* pieces.splice(0);
    }
  }
  stream.push(new Uint8Array(), true);
  yield* pieces;
}

function* rawChunks(file: string): Generator<Buffer> {
  const descriptor = fs.openSync(file, 'r');
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
  try {
    let size = fs.readSync(descriptor, buffer, 0, FIRST_CHUNK_BYTES, null);
    for (; size > 0; size = fs.readSync(descriptor, buffer, 0, CHUNK_BYTES, null)) yield buffer.subarray(0, size);
  } finally {
    spareBuffers.push(buffer);
    fs.closeSync(descriptor);
  }
}
