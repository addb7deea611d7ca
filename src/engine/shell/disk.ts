import { ancestors, basename, dirname, extname, within } from '../../syntax/paths.js';
import { pathOf } from '../../syntax/shell/locate.js';
import type { FindExpression, Word } from '../../syntax/shell/script.js';
import { escapeRegex } from '../../syntax/text.js';
import type { ChangeEvent, FileText } from '../events.js';

export interface ShellFiles {
  read(absolutePath: string): FileText;
  /** Every file below a folder, absolute; undefined when it is no folder. Files deeper than `depth` may be left out. */
  list?(absoluteFolder: string, depth?: number): string[] | undefined;
}

export interface DiskContent {
  text: FileText;
  /** Another program's output. */
  indirect?: boolean;
  /** What was appended to a text that is not known. */
  added?: string;
  /** A text that is not known, with a word in the place of each part that is missing. */
  sketch?: string;
  from?: string;
}

/** `rm -rf node_modules` must stay quick: past these counts, files are named without their text, and then not at all. */
const MOST_TEXTS = 300;
const MOST_PER_FOLDER = 1000;
const MOST_FILES = 5000;
/** Each `*` in a name multiplies the time that its regex may take. */
const MOST_STARS = 4;

/** The files as a command line leaves them, laid over the real ones. */
export class Disk {
  readonly folders = new Set<string>();
  readonly reads = new Set<string>();
  /** Globs that were read, and for which no file is known. */
  readonly readGlobs = new Set<string>();
  private readonly files: ShellFiles;
  private readonly originals = new Map<string, FileText>();
  private readonly contents = new Map<string, DiskContent>();

  constructor(files: ShellFiles) {
    this.files = files;
  }

  get(path: string): DiskContent {
    return this.contents.get(path) ?? { text: this.original(path) };
  }

  set(path: string, content: DiskContent): void {
    if (this.contents.size >= MOST_FILES && !this.contents.has(path)) return;
    this.contents.set(path, content);
    if (content.text !== null) for (const folder of ancestors(dirname(path))) this.folders.add(folder);
  }

  write(path: string, content: DiskContent, append: boolean): void {
    const old = this.get(path);
    const { text, indirect } = content;
    // A sketch cannot show what has gone from a file, so it serves only where nothing does.
    const kept = old.text === null ? '' : append ? (old.text ?? old.sketch) : undefined;
    const rest = text ?? content.sketch;
    const isSketched = kept !== undefined && rest !== undefined && (text === undefined || old.text === undefined);
    if (isSketched) this.set(path, { text: undefined, sketch: kept + rest, from: old.from });
    else if (!append || old.text === null || typeof text !== 'string')
      this.set(path, { text, indirect, from: old.from });
    else if (old.text !== undefined) this.set(path, { ...old, text: old.text + text });
    else this.set(path, { ...old, added: (old.added ?? '') + text });
  }

  /** The files below `path`, or undefined when it is not known to be a folder. */
  below(path: string, depth?: number): string[] | undefined {
    const listed = this.files.list?.(path, depth);
    if (!listed && !this.folders.has(path)) return undefined;
    const written = depth === 0 ? [] : [...this.contents.keys()].filter((file) => within(path, file));
    return [...new Set([...(listed ?? []), ...written])].filter((file) => this.contents.get(file)?.text !== null);
  }

  /** As `below`, but of a huge folder only some: first one file of each kind in each folder, which is what globs tell apart. */
  sample(path: string): string[] | undefined {
    const files = this.below(path);
    if (!files || files.length <= MOST_PER_FOLDER) return files;
    const kinds = new Map(files.map((file) => [`${dirname(file)}/${extname(file)}`, file]));
    const shortestFirst = [...kinds.values()].sort((one, other) => one.length - other.length);
    return [...new Set([...shortestFirst, ...files])].slice(0, MOST_PER_FOLDER);
  }

  /** The paths that a word names. A glob matches folders too, when `recursive`. */
  expand(word: Word, cwd: string | undefined, recursive = false): string[] {
    if (word.search) return this.search(word.search);
    const path = pathOf(word, cwd);
    if (path === undefined || path.startsWith('/dev/')) return [];
    if (!word.glob) return [path];
    const names: string[] = [];
    let base = path;
    for (
      let left = word.value
        .replace(/^[^*?[]*/, 'x')
        .split('/')
        .filter(Boolean).length;
      left > 0;
      left--
    ) {
      names.unshift(basename(base));
      base = dirname(base);
    }
    const regex = globRegex(names, recursive);
    const matches = (regex && this.below(base, recursive ? undefined : names.length))?.flatMap((file) => {
      const relative = within(base, file) ?? '';
      const match = regex?.exec(relative);
      return match ? file.slice(0, file.length - relative.length) + match[0] : [];
    });
    // An unquoted `app/[id]/page.tsx` matches nothing, and so stands for itself.
    return matches?.length || /[*?]/.test(word.value) ? [...new Set(matches)].slice(0, MOST_FILES) : [path];
  }

  private search({ folder, name, depth = Number.POSITIVE_INFINITY }: FindExpression): string[] {
    // Unlike a shell's, the globs of find match names that begin with a dot.
    const regex = globRegex([`_${name}`], false);
    const files = this.below(folder, Number.isFinite(depth) ? depth : undefined) ?? [];
    const isFound = (file: string): boolean =>
      (within(folder, file) ?? '').split('/').length <= depth && regex?.test(`_${basename(file)}`) === true;
    return files.filter(isFound).slice(0, MOST_FILES);
  }

  changes(): ChangeEvent[] {
    const moved = new Set([...this.contents.values()].map(({ from }) => from));
    return [...this.contents].flatMap(([path, { text, sketch, indirect, added, from }]): ChangeEvent[] => {
      const after = sketch ?? text;
      if (after === null && moved.has(path)) return [];
      const isRenamed = from !== undefined && from !== path;
      const before = this.original(isRenamed ? from : path);
      if (before === null && after === null) return [];
      if (added !== undefined && !isRenamed) return [{ kind: 'change', path, before: '', after: added, partial: true }];
      if (sketch !== undefined && !isRenamed) return [{ kind: 'change', path, before, after, partial: true }];
      return [{ kind: 'change', path, before, after, ...(isRenamed && { from }), ...(indirect && { indirect }) }];
    });
  }

  original(path: string): FileText {
    if (!this.originals.has(path) && this.originals.size < MOST_TEXTS) this.originals.set(path, this.files.read(path));
    return this.originals.get(path);
  }
}

export function globRegex(names: readonly string[], recursive: boolean): RegExp | undefined {
  if (names.some((name) => name.split('*').length > MOST_STARS + 1)) return undefined;
  const sources = names.map((name) => {
    const source = name.replace(/\*+|\?|\[[^\]]{1,40}\]|./gs, (token) => {
      if (token.startsWith('*') || token === '?') return token === '?' ? '[^/]' : '[^/]*';
      return token.length > 1 ? token.replace('[!', '[^') : escapeRegex(token);
    });
    return name.startsWith('.') ? source : `(?!\\.)${source}`;
  });
  try {
    return new RegExp(`^${sources.join('/')}${recursive ? '(?=/|$)' : '$'}`);
  } catch {
    return undefined;
  }
}
