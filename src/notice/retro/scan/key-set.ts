/** A fuller table makes look-ups slow. */
const MOST_FULL = 0.7;

/** A set of positive, hashed whole numbers, in a quarter of the memory of a `Set`. */
export class KeySet {
  /** Zero marks a free slot. A key takes the first free one from its own place on. */
  private slots = new Float64Array(1024);
  private size = 0;

  /** False when the key was there already. */
  add(key: number): boolean {
    const mask = this.slots.length - 1;
    let at = key & mask;
    for (; this.slots[at] !== 0; at = (at + 1) & mask) if (this.slots[at] === key) return false;
    this.slots[at] = key;
    this.size++;
    if (this.size > mask * MOST_FULL) this.grow();
    return true;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Float64Array(old.length * 2);
    this.size = 0;
    for (const key of old) if (key !== 0) this.add(key);
  }
}
