// Who wrote a finding. It is the agent's only if this conversation can be shown to have written it, and the repository
// did not hold it already. Any other is no business of this turn, or it is unclear, and then only the user is told.

import type { ChangeEvent, FileText } from '../../engine/events.js';
import type { Finding } from '../../engine/judge.js';
import { triggerKind } from '../../engine/kinds.js';
import { statOf } from '../../project/files.js';
import { tryReadInside } from '../../project/links.js';
import { remembered } from '../../project/worlds/search.js';
import { ancestors, basename, join } from '../../syntax/paths.js';
import { isVendored } from '../../syntax/vendored.js';
import type { HookRun } from '../run.js';
import type { Authorship } from '../session.js';
import { type Held, heldBefore } from './held.js';
import { type Others, othersAt } from './others.js';
import { type Sweep, touchedIn } from './sweep.js';
import { isRemoval, marksOf, spells, type Typing, typingOf } from './typing.js';
import { isDuring, PATCH_FILE } from './work.js';
import type { Writers } from './writers.js';

export type Author = Pick<Authorship, 'by' | 'agent'>;

/** The call that has just ended. Its times are the file system's. */
export interface Window extends Writers {
  call: string;
  from: number;
  to: number;
  /** Its commands, as typed. */
  text: string;
  /** The absolute files that it visibly writes to. */
  targets: ReadonlySet<string>;
  /** The sweep's paths that an earlier look had found changed. */
  known: ReadonlySet<string>;
}

/** One changed file, with what one project's scars find in it. */
export interface Case {
  /** As the sweep names it. */
  change: ChangeEvent;
  findings: Finding[];
  /** Those of `findings` that are new against each of these texts too. */
  newAgainst(texts: readonly FileText[]): Finding[];
}

interface Evidence {
  run: HookRun;
  sweep: Sweep;
  window: Window | undefined;
  typing: Typing;
  held: Held;
  records: Authorship[];
  others(): Others;
}

const NOBODY: Author = { by: 'nobody' };
const UNCLEAR: Author = { by: 'unclear' };

/** What a `window` settles is written down, since only then is it known which program ran. */
export function authorsOf(run: HookRun, sweep: Sweep, cases: readonly Case[], window?: Window): Map<Finding, Author> {
  const authors = new Map<Finding, Author>();
  if (cases.length === 0) return authors;
  const { work } = run.session;
  const evidence: Evidence = {
    run,
    sweep,
    window,
    typing: typingOf(run),
    held: heldBefore(
      sweep,
      cases.map(({ change }) => change),
    ),
    records: work.all('author'),
    others: remembered(() => othersAt(run, sweep)),
  };
  const learned = cases.flatMap((each) => {
    const inquiry = new Inquiry(evidence, each);
    for (const finding of each.findings) authors.set(finding, inquiry.authorOf(finding));
    return inquiry.learned;
  });
  if (window) work.add(...learned);
  return authors;
}

/** The questions about one file, from the surest evidence to the weakest. */
class Inquiry {
  readonly learned: Authorship[] = [];
  readonly #evidence: Evidence;
  readonly #case: Case;
  readonly #file: string;
  readonly #records: Map<Finding, Authorship>;
  /** How many findings of each kind have been put down to typing, which accounts for only as many as were typed. */
  readonly #typed = new Map<string, number>();

  constructor(evidence: Evidence, found: Case) {
    this.#evidence = evidence;
    this.#case = found;
    this.#file = join(evidence.sweep.top.root, found.change.path);
    this.#records = this.#onRecord();
  }

  authorOf(finding: Finding): Author {
    const { typing, held } = this.#evidence;
    const lastEdit = typing.editsOf(this.#file).at(-1);
    // Such a trigger fires only on what the agent did itself.
    if (triggerKind(finding.trigger).about === 'file') return agent(lastEdit);
    const record = this.#records.get(finding);
    if (record?.by === 'agent') return record;
    if (held.takeMoved(finding)) return NOBODY;
    if (this.#isExplained() && typing.balance(finding) >= typing.balance(finding, this.#file))
      return agent(typing.editThatWrote(finding, this.#file) ?? lastEdit);
    const typed = this.#typedBy(finding);
    if (typed) return this.#newHere().includes(finding) ? typed : UNCLEAR;
    if (record) return record;
    const author = this.#newHere().includes(finding) ? this.#writerOf(finding) : NOBODY;
    this.learned.push({
      t: 'author',
      at: this.#evidence.window?.to ?? 0,
      file: this.#file,
      ...marksOf(finding),
      ...author,
    });
    return author;
  }

  readonly #isExplained = remembered(() => this.#evidence.typing.explains(this.#file, this.#case.change));
  readonly #newHere = remembered(() => this.#case.newAgainst(this.#evidence.held.arrived(this.#case.change)));
  /** Undefined when the file's history is unknown. */
  readonly #newEver = remembered((since: number) => {
    const texts = this.#evidence.held.earlier(this.#case.change, since);
    return texts && this.#case.newAgainst(texts);
  });

  /** Pairs findings with what earlier looks settled: by their lines first, since a file may hold one match many times. */
  #onRecord(): Map<Finding, Authorship> {
    const { records, typing } = this.#evidence;
    const waiting = records
      .filter(({ file }) => file === this.#file)
      .sort((a, b) => Number(a.by === 'agent') - Number(b.by === 'agent'));
    const paired = new Map<Finding, Authorship>();
    const pair = (fits: (record: Authorship, finding: Finding, line: string) => boolean): void => {
      for (const finding of waiting.length > 0 ? this.#case.findings.filter((each) => !paired.has(each)) : []) {
        const { key, line } = marksOf(finding);
        const at = waiting.findIndex((record) => record.key === key && fits(record, finding, line));
        for (const record of at === -1 ? [] : waiting.splice(at, 1)) paired.set(finding, record);
      }
    };
    // What the agent has mended and is there again, somebody else has put back.
    const stands = ({ by }: Authorship, finding: Finding): boolean =>
      by !== 'agent' || typing.balance(finding, this.#file) >= 0;
    const isRetyped = (finding: Finding): boolean =>
      typing.editsOf(this.#file).some(({ added }) => spells(added, finding));
    pair((record, finding, line) => record.line === line && stands(record, finding));
    pair((record, finding) => record.by !== 'agent' || (isRetyped(finding) && stands(record, finding)));
    return paired;
  }

  #typedBy(finding: Finding): Author | undefined {
    const { typing, run } = this.#evidence;
    const edit = typing.editThatWrote(finding, this.#file);
    if (!edit) {
      const given = run.session.work
        .all('given')
        .findLast(({ text }) => text.includes(basename(this.#file)) && spells(text, finding));
      return given && !isRemoval(finding) ? agent(given) : undefined;
    }
    const { key } = marksOf(finding);
    const count = (this.#typed.get(key) ?? 0) + 1;
    this.#typed.set(key, count);
    return count <= typing.balance(finding, this.#file) ? agent(edit) : undefined;
  }

  /** For what no edit of this conversation spelled out. */
  #writerOf(finding: Finding): Author {
    const { sweep, window, held, others, run } = this.#evidence;
    const { changedAt, writtenAt } = timesOf(this.#file);
    // It is as it was before the turn, and git has only now been told to look at it.
    if (changedAt < (sweep.baseline?.at ?? 0)) return NOBODY;
    const other = others().authorOf(finding, this.#file);
    if (other) return other.isAnswerable ? NOBODY : UNCLEAR;
    const moved = window && this.#movedOwn(finding);
    if (moved) return moved;
    const isHeld = held.takeCarried(finding) || (!isRemoval(finding) && this.#newEver(0)?.includes(finding) === false);
    const rivals = others().writersAt(this.#file, writtenAt, window);
    if (!window || !isDuring(window, writtenAt))
      return isHeld || rivals.some(({ isAnswerable }) => isAnswerable) ? NOBODY : UNCLEAR;
    if (this.#isSpelledIn(window, finding)) return agent(run.call);
    if (!window.composes && !window.targets.has(this.#file))
      return isHeld || rivals.some(({ isAnswerable }) => isAnswerable) ? NOBODY : UNCLEAR;
    return isHeld || rivals.length > 0 || this.#hasOtherSource(window, finding) ? UNCLEAR : agent(run.call);
  }

  /** The agent wrote it in a file that has since gone, so this is that file under a new name. */
  #movedOwn(finding: Finding): Author | undefined {
    const { records, typing } = this.#evidence;
    const { key, line } = marksOf(finding);
    const record = records.find(
      (each) => each.by === 'agent' && each.key === key && each.line === line && !statOf(each.file),
    );
    const edit = typing.files
      .map((file) => typing.editThatWrote(finding, file))
      .find((each) => each && !statOf(each.file));
    return (record ?? edit) && !isRemoval(finding) ? agent(record ?? edit) : undefined;
  }

  /** In the command itself, or in a patch that the agent wrote. */
  #isSpelledIn({ text }: Window, finding: Finding): boolean {
    const { typing } = this.#evidence;
    const patches = typing.files.filter((file) => PATCH_FILE.test(file)).flatMap((file) => typing.editsOf(file));
    const added = patches.flatMap((edit) => edit.added.match(/^\+.*/gm) ?? []);
    return !isRemoval(finding) && spells([text, ...added].join('\n'), finding);
  }

  /** An earlier look saw it as somebody else's, in a file that no longer holds it. */
  #leftAnotherFile(finding: Finding): boolean {
    const { records, sweep } = this.#evidence;
    const { key, line } = marksOf(finding);
    return records
      .filter((each) => each.by !== 'agent' && each.key === key && each.line === line)
      .some(({ file }) => !spells(tryReadInside(sweep.top, file) ?? '', finding));
  }

  /** Whether something speaks against the program of the call having written it. */
  #hasOtherSource(window: Window, finding: Finding): boolean {
    const { run, sweep, typing } = this.#evidence;
    const { path, before } = this.#case.change;
    // All that the call did to the file was known beforehand, and this was not in it.
    if (typing.editsOf(this.#file).some(({ call }) => call === window.call)) return true;
    if (this.#leftAnotherFile(finding)) return true;
    if (isVendored(path) || window.stashes || sweep.arrivals?.isUntraced) return true;
    // A commit from earlier in the turn that no look has seen is somebody else's.
    if (!isRemoval(finding) && !this.#newEver(window.from)?.includes(finding)) return true;
    if (before !== null) return false;
    if (window.fetches || sweep.baseline?.uncopied?.some((each) => !statOf(join(sweep.top.root, each)))) return true;
    // Older than the call and yet unseen until now, so somebody else made it, or git ignored it.
    const isOlder = timesOf(this.#file).madeAt < window.from;
    return isOlder && !window.known.has(path) && !touchedIn(run, sweep.top).has(path);
  }
}

function agent(source: { agent?: string | undefined } | undefined): Author {
  return { by: 'agent', agent: source?.agent };
}

/**
 * A move, a link or an unpacked archive changes a file without writing it. A deletion shows in the nearest folder
 * that is left. Not every file system knows when a file was made.
 */
function timesOf(file: string): { changedAt: number; writtenAt: number; madeAt: number } {
  const stats = statOf([...ancestors(file)].find(statOf) ?? file);
  return { changedAt: stats?.ctimeMs ?? 0, writtenAt: stats?.mtimeMs ?? 0, madeAt: stats?.birthtimeMs || Infinity };
}
