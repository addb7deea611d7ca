import fs from 'node:fs';
import { codeOf } from '../errors.js';
import { appendRecords } from './files.js';

type Claim = { t: 'claim'; key: string; by: string };

/**
 * An append-only file that parallel hooks share without a lock. It never throws: once it cannot be read or written
 * it is `failed`, and whatever depends on it becomes unknown.
 */
export class Journal<Entry extends { t: string }> {
  readonly #file: string;
  #lines: string[] | undefined;
  /** The system's code for the first failure. */
  failed: string | undefined;
  /** Some line could not be read, so the record is incomplete. */
  damaged = false;
  /** And it is not the last, which another hook may just be writing. */
  torn = false;

  constructor(file: string) {
    this.#file = file;
  }

  add(...entries: (Entry | Claim)[]): boolean {
    try {
      // Reading goes by the start of each line, so the type is written first.
      appendRecords(
        this.#file,
        entries.map(({ t, ...rest }) => ({ t, ...rest })),
      );
      this.#lines = undefined;
      return true;
    } catch (error) {
      this.failed ??= codeOf(error) ?? 'unknown';
      return false;
    }
  }

  /** Parses only the lines of one type. With `word`, only those that hold it, which a long turn makes worth saying. */
  all<Type extends Entry['t'] | 'claim'>(type: Type, word?: string): Extract<Entry | Claim, { t: Type }>[] {
    const start = `{"t":"${type}"`;
    return (word ? linesWith(word, this.#readText()) : this.#read()).flatMap((line) => {
      try {
        return line.startsWith(start) ? [JSON.parse(line) as Extract<Entry | Claim, { t: Type }>] : [];
      } catch {
        this.damaged = true;
        this.torn ||= line.trimEnd().endsWith('}');
        return [];
      }
    });
  }

  /** Those of `keys` that nobody had claimed. Of parallel claims to one key, exactly one wins. */
  claim(keys: readonly string[]): Set<string> {
    const taken = new Set(keys.length > 0 ? this.all('claim').map((entry) => (entry as Claim).key) : []);
    const wanted = [...new Set(keys)].filter((key) => !taken.has(key));
    const by = uniqueId();
    if (wanted.length === 0 || !this.add(...wanted.map((key) => ({ t: 'claim' as const, key, by })))) return new Set();
    const winners = new Map((this.all('claim') as Claim[]).reverse().map((entry) => [entry.key, entry.by]));
    return new Set(wanted.filter((key) => winners.get(key) === by));
  }

  #read(): string[] {
    if (this.#lines) return this.#lines;
    const text = this.#readText();
    const lines = text.split('\n');
    const broken = lines.findIndex((line) => line !== '' && !(line.startsWith('{"t":"') && line.endsWith('}')));
    this.damaged ||= broken !== -1;
    this.torn ||= broken !== -1 && broken < lines.length - 1;
    // A file that is not there yet is looked for again.
    if (text) this.#lines = lines;
    return lines;
  }

  #readText(): string {
    try {
      return fs.readFileSync(this.#file, 'utf8');
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') this.failed ??= codeOf(error) ?? 'unknown';
      return '';
    }
  }
}

function linesWith(word: string, text: string): string[] {
  const lines: string[] = [];
  for (let at = text.indexOf(word); at !== -1; ) {
    const end = text.indexOf('\n', at) + 1 || text.length;
    lines.push(text.slice(text.lastIndexOf('\n', at) + 1, end));
    at = text.indexOf(word, end);
  }
  return lines;
}

/** Short enough to type. */
export function uniqueId(): string {
  return Array.from({ length: 12 }, () => Math.floor(Math.random() * 16).toString(16)).join('');
}
