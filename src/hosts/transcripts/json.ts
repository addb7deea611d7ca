// A transcript's records change shape with every client version, so no field is taken on trust.
import { type Fields, isFields, tryJson } from '../payload.js';

export function objectsOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}

/** Undefined for an empty string too. */
export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** Milliseconds, from a date as text or a count of seconds or milliseconds. */
export function timeOf(value: unknown): number | undefined {
  if (typeof value === 'string') return Date.parse(value) || undefined;
  if (typeof value !== 'number') return undefined;
  return new Date(value < 1e11 ? value * 1000 : value).getTime() || undefined;
}

export function parseObject(text: string): Fields | undefined {
  const value = tryJson(text);
  return isFields(value) ? value : undefined;
}
