import type { FileText } from '../../engine/events.js';
import { heldObjects, isPartialClone } from '../../project/git/objects.js';
import type { GitPlace } from '../../project/git/run.js';
import { streamBlobs } from '../../project/git/stream.js';

export interface Blob {
  text: FileText;
  /** Why the text is unknown. */
  fault?: 'missing' | 'binary';
}

const MISSING: Blob = { text: undefined, fault: 'missing' };

/** Hands out blobs in an order that is known ahead. Each is read once, and kept only until its last use. */
export class BlobQueue {
  readonly #uses = new Map<string, number>();
  readonly #kept = new Map<string, Blob>();
  readonly #texts: AsyncGenerator<FileText>;

  /** No id stands for no file. */
  constructor(place: GitPlace, ids: readonly (string | undefined)[]) {
    for (const id of ids) if (id) this.#uses.set(id, (this.#uses.get(id) ?? 0) + 1);
    const wanted = [...this.#uses.keys()];
    const held = new Set(wanted.length > 0 && isPartialClone(place) ? heldObjects(place, wanted) : wanted);
    for (const id of wanted) if (!held.has(id)) this.#kept.set(id, MISSING);
    this.#texts = streamBlobs(
      place,
      wanted.filter((id) => held.has(id)),
    );
  }

  async take(id: string | undefined): Promise<Blob> {
    if (!id) return { text: null };
    const blob = this.#kept.get(id) ?? (await this.#next());
    const left = (this.#uses.get(id) ?? 1) - 1;
    this.#uses.set(id, left);
    if (left > 0) this.#kept.set(id, blob);
    else this.#kept.delete(id);
    return blob;
  }

  async close(): Promise<void> {
    await this.#texts.return(undefined);
  }

  async #next(): Promise<Blob> {
    const { value } = await this.#texts.next();
    if (value === null) return MISSING;
    return value === undefined ? { text: undefined, fault: 'binary' } : { text: value };
  }
}
