// What the repository held already, apart from a file's own text at the start of the turn. It is asked only about findings.

import type { ChangeEvent, FileText } from '../../engine/events.js';
import type { Finding } from '../../engine/judge.js';
import { cancel, identityOf } from '../../engine/novelty.js';
import { readRawEntries } from '../../project/git/changes.js';
import { blobName, convertedPaths, readBlobs, readCheckedOut } from '../../project/git/objects.js';
import { tryGit } from '../../project/git/run.js';
import { tryReadInside } from '../../project/links.js';
import { remembered } from '../../project/worlds/search.js';
import { extname, join } from '../../syntax/paths.js';
import { GIT_TIMEOUT_MS } from '../run.js';
import type { Sweep } from './sweep.js';
import { isRemoval } from './typing.js';

/** Each is read and judged, so they are few. */
const MOST_VERSIONS = 10;
const MOST_ORIGINS = 2000;
/** Git is asked about each file in each recent commit. Of the files past this many, the history is unknown. */
const MOST_TRACED_FILES = 50;

export interface Held {
  /** The file's texts in what the turn merged, switched to or restored, and as a checkout filter writes it. */
  arrived(change: ChangeEvent): FileText[];
  /** The texts that it may have been restored from: of recent commits, but for this turn's from `since` on. */
  earlier(change: ChangeEvent, since: number): FileText[] | undefined;
  /** Takes the finding's line from those that left another file in this turn, if it is among them. */
  takeMoved(finding: Finding): boolean;
  /** The same, for the lines that arrived in this turn and have left their file since. */
  takeCarried(finding: Finding): boolean;
}

/** `changes` are those that have findings. */
export function heldBefore(sweep: Sweep, changes: readonly ChangeEvent[]): Held {
  const { top, baseline, arrivals } = sweep;
  const ask = (args: string[], lines: readonly string[]): string | undefined =>
    lines.length === 0 ? '' : tryGit(top, args, { input: `${lines.join('\n')}\n`, timeoutMs: GIT_TIMEOUT_MS });
  const paths = changes.map(({ path }) => path);
  const converted = remembered(() => (baseline ? convertedPaths(top, paths, GIT_TIMEOUT_MS) : new Set<string>()));
  const textsIn = (revisions: readonly string[], among: readonly string[]): Map<string, FileText[]> | undefined => {
    const names = among
      .filter((path) => !/[\r\n]/.test(path))
      .flatMap((path) => revisions.map((revision) => ({ path, revision })));
    const answers = ask(
      ['cat-file', '--batch-check'],
      names.map(({ path, revision }) => blobName(revision, path)),
    )?.split('\n');
    if (!answers) return undefined;
    // A file that a revision lacks has no id.
    const ids = new Map(among.map((path) => [path, new Set<string | undefined>()]));
    for (const [index, { path }] of names.entries()) {
      const own = ids.get(path);
      if (own && own.size < MOST_VERSIONS + Math.min(revisions.length, MOST_VERSIONS))
        own.add(/^\w+(?= blob )/.exec(answers[index] ?? '')?.[0]);
    }
    const blobs = [...new Set([...ids.values()].flatMap((own) => [...own]))].filter((id) => id !== undefined);
    const texts = new Map(readBlobs(top, blobs).map((text, index) => [blobs[index], text]));
    return new Map([...ids].map(([path, own]) => [path, [...own].map((id) => (id ? texts.get(id) : null))]));
  };
  const foreign = remembered(() => textsIn(arrivals?.foreign() ?? [], paths));
  const history = remembered((revisions: string[]) => textsIn(revisions, paths.slice(0, MOST_TRACED_FILES)));
  const everything = remembered(() => sweep.changesTo([...new Set([...sweep.written.keys(), ...goneSince(sweep)])]));
  /** The lines that left one side of the turn's changes, less those that a file with no finding to settle has taken. */
  const spare = (from: 'before' | 'after', to: 'before' | 'after'): Map<string, number> => {
    const lost = linesLost(everything().map((change) => [change[from], change[to]]));
    const elsewhere = everything().filter(({ path }) => !paths.includes(path));
    for (const [line, count] of linesLost(elsewhere.map((change) => [change[to], change[from]])))
      if (lost.has(line)) lost.set(line, (lost.get(line) ?? 0) - count);
    return lost;
  };
  const [left, came] = [remembered(() => spare('before', 'after')), remembered(() => spare('after', 'before'))];
  const carried = remembered(() => {
    const args = ['diff-tree', '--stdin', '--no-commit-id', '-r', '-z', '--raw', '--no-abbrev', '--diff-filter=AM'];
    const pairs = baseline?.head ? (arrivals?.foreign() ?? []).map((id) => `${id} ${baseline.head}`) : [];
    const kinds = new Set(paths.map((path) => extname(path)));
    const origins = readRawEntries(ask(args, pairs) ?? '')
      .filter(({ path, afterBlob }) => afterBlob && kinds.has(extname(path)))
      .slice(0, MOST_ORIGINS);
    const texts = readBlobs(
      top,
      origins.map(({ afterBlob = '' }) => afterBlob),
    );
    return linesLost(origins.map(({ path }, index) => [texts[index], tryReadInside(top, join(top.root, path))]));
  });
  return {
    arrived({ path, from = path }) {
      if (!converted().has(path)) return foreign()?.get(path) ?? [];
      const revisions = [baseline?.head ?? [], ...(arrivals?.foreign() ?? [])].flat();
      return revisions.map((revision, index) =>
        readCheckedOut(top, revision, index === 0 ? from : path, GIT_TIMEOUT_MS),
      );
    },
    earlier({ path, before, after }, since) {
      const versions = history(arrivals?.history(since) ?? [])?.get(path);
      // A mistake that was mended once and is made again is new. What was restored is like the version that it came from.
      const changed = distance(before, after);
      return versions?.filter((text) => distance(text, after) <= changed);
    },
    takeMoved: (finding) => take(isRemoval(finding) ? came() : left(), finding),
    takeCarried: (finding) => !isRemoval(finding) && take(carried(), finding),
  };
}

/** The uncommitted files that git no longer lists: they are gone, or as they were committed. */
function goneSince({ baseline, changed }: Sweep): string[] {
  const listed = new Set(changed);
  return Object.keys(baseline?.stamps ?? {}).filter((path) => !listed.has(path));
}

/** How many lines are in only one of two texts. */
function distance(one: FileText, other: FileText): number {
  return cancel(one?.split('\n') ?? [], other?.split('\n') ?? [], identityOf).flat().length;
}

/** How many times each line is in the first text of a pair and not in the second. */
function linesLost(pairs: readonly [FileText, FileText][]): Map<string, number> {
  const lost = new Map<string, number>();
  for (const [before, after] of pairs) {
    if (!before || after === undefined) continue;
    for (const line of cancel(before.split('\n'), after?.split('\n') ?? [], identityOf)[0].map(identityOf))
      lost.set(line, (lost.get(line) ?? 0) + 1);
  }
  return lost;
}

/** A match of several lines has moved only if all of them have. */
function take(lost: Map<string, number>, { context, code }: Finding): boolean {
  const [first = '', ...rest] = code.split('\n');
  const line = identityOf(context ?? first);
  const count = lost.get(line) ?? 0;
  // The last line may go on past the match.
  if (line === '' || count <= 0 || !rest.slice(0, -1).every((each) => lost.has(identityOf(each)))) return false;
  lost.set(line, count - 1);
  return true;
}
