// Tells at once of most strings that a text does not hold them, which spares a search of the text for each of many.

const BITS = 16;
const SLOTS = 1 << BITS;
/** How many characters in a row decide a slot: each shifts the earlier ones on, until they drop out. */
const RUN = 4;
/** To look for more strings than this, one by one, takes longer than to sift the text. */
const FEW = 12;
/** A shorter text is searched sooner than its slots are cleared. */
const SHORTEST = 500;

/** The runs of the latest text that was sifted. */
let sifted: { text: string; seen: Uint8Array } | undefined;

export function holdsAny(text: string, parts: readonly string[]): boolean {
  if (sifted?.text !== text && parts.length > FEW && text.length >= SHORTEST) sifted = { text, seen: runsOf(text) };
  const seen = sifted?.text === text ? sifted.seen : undefined;
  for (const part of parts) if ((!seen || hasEachRun(seen, part)) && text.includes(part)) return true;
  return false;
}

function runsOf(text: string): Uint8Array {
  const seen = new Uint8Array(SLOTS);
  for (let at = 0, slot = 0; at < text.length; at++) {
    slot = nextSlot(slot, text.charCodeAt(at));
    seen[slot] = 1;
  }
  return seen;
}

function hasEachRun(seen: Uint8Array, part: string): boolean {
  for (let at = 0, slot = 0; at < part.length; at++) {
    slot = nextSlot(slot, part.charCodeAt(at));
    if (at >= RUN - 1 && seen[slot] === 0) return false;
  }
  return true;
}

function nextSlot(slot: number, code: number): number {
  return ((slot << (BITS / RUN)) ^ code) & (SLOTS - 1);
}
