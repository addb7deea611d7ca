// Tells at once of most strings that a text does not hold them, which spares a search of the text for each of many.

const BITS = 16;
const SLOTS = 1 << BITS;
/** How many characters in a row decide a slot: each shifts the earlier ones on, until they drop out. */
const RUN = 4;
/** To look for more strings than this, one by one, takes longer than to sift the text. */
const FEW = 12;
/** Until V8 has compiled it, sifting costs as much as this many searches, so a cold call of the hook does without. */
const WARM_AFTER = 2000;
/** A shorter text is searched sooner than its slots are cleared. */
const SHORTEST = 500;

type Sifted = { text: string; asked: number; seen?: Uint8Array };

/** The latest two, since a text is also asked about in lower case. */
let [latest, earlier]: [Sifted, Sifted] = [
  { text: '', asked: 0 },
  { text: '', asked: 0 },
];

let askedInAll = 0;

export function holdsAny(text: string, parts: readonly string[]): boolean {
  const seen = text.length >= SHORTEST ? sieveFor(text, parts.length) : undefined;
  for (const part of parts) if ((!seen || hasEachRun(seen, part)) && text.includes(part)) return true;
  return false;
}

function sieveFor(text: string, parts: number): Uint8Array | undefined {
  if (latest.text !== text) [latest, earlier] = [earlier.text === text ? earlier : { text, asked: 0 }, latest];
  latest.asked += parts;
  askedInAll += parts;
  if (latest.asked > FEW && askedInAll > WARM_AFTER) latest.seen ??= runsOf(text);
  return latest.seen;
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
