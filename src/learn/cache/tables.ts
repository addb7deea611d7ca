// What `learn` worked out last time. Each key names all that its value depends on, so no entry is ever stale.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { BUILD } from '../../package.js';
import { writeState } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import { fingerprint } from '../../syntax/text.js';

/** The tables, and how many entries each keeps beyond those that the last run used. */
const SPARE_ENTRIES = {
  commits: 1000,
  fixes: 300,
  searches: 500,
  replays: 100,
  sightings: 1,
  today: 100,
  instructions: 0,
};
type TableName = keyof typeof SPARE_ENTRIES;

export function digestOf(text: string): string {
  return createHash('sha1').update(text).digest('base64url');
}

export class LearnCache {
  readonly #project: Project;
  readonly #tables = new Map<TableName, Table<unknown>>();

  constructor(project: Project) {
    this.#project = project;
  }

  table<Value>(name: TableName): Table<Value> {
    const { stateDir, root } = this.#project;
    const file = join(stateDir, 'cache', `learn-${name}-${fingerprint(root)}`);
    if (!this.#tables.has(name)) this.#tables.set(name, new Table(file, SPARE_ENTRIES[name]));
    return this.#tables.get(name) as Table<Value>;
  }

  save(): void {
    for (const table of this.#tables.values()) table.save();
  }
}

/** Its file is a line that seals the build and the content, and then the entries as JSON. */
export class Table<Value> {
  readonly #file: string;
  readonly #spare: number;
  readonly #stored: Map<string, Value>;
  readonly #used = new Map<string, Value>();
  #isChanged = false;

  constructor(file: string, spare: number) {
    this.#file = file;
    this.#spare = spare;
    this.#stored = new Map(readEntries(file));
  }

  get(key: string): Value | undefined {
    const value = this.#used.get(key) ?? this.#stored.get(key);
    if (value !== undefined) this.#used.set(key, value);
    return value;
  }

  set(key: string, value: Value): void {
    this.#used.set(key, value);
    this.#isChanged = true;
  }

  save(): void {
    if (!this.#isChanged) return;
    const unused = [...this.#stored].filter(([key]) => !this.#used.has(key));
    const json = JSON.stringify([...this.#used, ...unused.slice(0, this.#spare)]);
    try {
      writeState(this.#file, `${digestOf(BUILD + json)}\n${json}`);
    } catch {
      // The next run is slower, and no less right.
    }
  }
}

/** None when the file is missing, damaged or another build's. */
function readEntries<Value>(file: string): [string, Value][] {
  try {
    const [seal, json = ''] = fs.readFileSync(file, 'utf8').split('\n');
    return seal === digestOf(BUILD + json) ? JSON.parse(json) : [];
  } catch {
    return [];
  }
}
