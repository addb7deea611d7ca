const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

export const DAY_MS = 86_400_000;

/** A date in any spelling that has one meaning, as `YYYY-MM-DD`. Undefined for the rest, such as 03/04/2026. */
export function parseDate(written: string): string | undefined {
  const text = written.trim().toLowerCase();
  const iso = /^(\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)(?:$|[t ])/.exec(text);
  if (iso) return toDate(Number(iso[1]), Number(iso[2]), Number(iso[3]));
  const year = Number(/\b\d{4}\b/.exec(text)?.[0]);
  const [first = Number.NaN, second = Number.NaN] = [...text.matchAll(/\b(\d\d?)(?:st|nd|rd|th)?\b/g)].map((match) =>
    Number(match[1]),
  );
  const named = MONTHS.findIndex((month) => new RegExp(`\\b${month}`).test(text));
  if (named !== -1) return toDate(year, named + 1, first);
  // Of two numbers, the day is known only when one of them cannot be a month.
  return first === second || Math.max(first, second) > 12
    ? toDate(year, Math.min(first, second), Math.max(first, second))
    : undefined;
}

/** The UTC day of an instant. */
export function dayOf(time: number | string | Date): string {
  return new Date(time).toISOString().slice(0, 10);
}

function toDate(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? dayOf(date) : undefined;
}
