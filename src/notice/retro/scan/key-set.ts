/** A set of positive, well-mixed whole numbers, in a quarter of the memory of a `Set`. */
export class KeySet {
  private slots = new Float64Array(1024);
  private size = 0;

  /** False when the key was there already. */
  add(key: number): boolean {
    const mask = this.slots.length - 1;
    let at = key & mask;
    for (; this.slots[at] !== 0; at = (at + 1) & mask) if (this.slots[at] === key) return false;
    this.slots[at] = key;
    if (++this.size > mask * 0.7) this.grow();
    return true;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Float64Array(old.length * 2);
    this.size = 0;
    for (const key of old) if (key !== 0) this.add(key);
  }
}
