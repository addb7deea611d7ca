// Whether a conversation typed a finding. Text is compared by its tokens, which a formatter leaves as they are.

import type { ChangeEvent } from '../../engine/events.js';
import type { Finding } from '../../engine/judge.js';
import { triggerKind } from '../../engine/kinds.js';
import { fingerprint } from '../../syntax/text.js';
import type { HookRun } from '../run.js';
import type { Authorship, Typed } from '../session.js';

function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+|[^\s,;'"`()]/gu) ?? [];
}

function gistOf(text: string): string {
  return tokensOf(text).join(' ');
}

export function marksOf({ scar, code, context = code }: Finding): Pick<Authorship, 'key' | 'line'> {
  return { key: fingerprint(`${scar.id}\0${gistOf(code) || code}`), line: fingerprint(gistOf(context)) };
}

/** Whether `text` holds the line on which the finding begins. */
export function spells(text: string, { context, code }: Finding): boolean {
  return occurrences(gistOf(context ?? firstLine(code)), [gistOf(text)]) > 0;
}

interface Edit extends Typed {
  gists: { added: string; removed: string };
}

/** What the calls of this turn that have run typed. */
export function typingOf({ session: { turn, work } }: HookRun): Typing {
  const done = new Set(turn.all('done').map(({ call }) => call));
  return new Typing(work.all('typed').filter(({ call }) => done.has(call)));
}

/** The edits of one conversation, each under the name that its file has now. */
export class Typing {
  readonly #edits: Edit[] = [];

  constructor(entries: readonly Typed[]) {
    // A call may be delivered twice.
    for (const entry of new Map(entries.map((each) => [`${each.call} ${each.file}`, each])).values()) {
      for (const edit of this.#edits) if (edit.file === entry.from) edit.file = entry.file;
      this.#edits.push({ ...entry, gists: { added: gistOf(entry.added), removed: gistOf(entry.removed) } });
    }
  }

  get files(): string[] {
    return [...new Set(this.#edits.map(({ file }) => file))];
  }

  editsOf(file: string): Edit[] {
    return this.#edits.filter((edit) => edit.file === file);
  }

  /** How many more times the edits brought the finding's code about than they undid it, in one file or in all. */
  balance(finding: Finding, file?: string): number {
    const edits = file === undefined ? this.#edits : this.editsOf(file);
    const count = (side: 'added' | 'removed'): number =>
      occurrences(
        gistOf(firstLine(finding.code)),
        edits.map(({ gists }) => gists[side]),
      );
    return isRemoval(finding) ? count('removed') - count('added') : count('added') - count('removed');
  }

  /** The latest edit that wrote the finding's line, unless later ones undid it or only moved it here. */
  editThatWrote(finding: Finding, file: string): Typed | undefined {
    if (this.balance(finding, file) <= 0 || this.balance(finding) <= 0) return undefined;
    return this.editsOf(file).findLast((edit) => spells(isRemoval(finding) ? edit.removed : edit.added, finding));
  }

  /** Whether the edits add up to the whole of a file's change, so that nobody else had a hand in it. */
  explains(file: string, { before, after }: ChangeEvent): boolean {
    const edits = this.editsOf(file);
    if (edits.length === 0) return false;
    const surplus = new Map<string, number>();
    const tally = (text: string | null | undefined, step: number): void => {
      for (const token of tokensOf(text ?? '')) surplus.set(token, (surplus.get(token) ?? 0) + step);
    };
    tally(after, 1);
    tally(before, -1);
    for (const { added, removed } of edits) {
      tally(added, -1);
      tally(removed, 1);
    }
    return [...surplus.values()].every((count) => count === 0);
  }
}

export function isRemoval({ trigger }: Finding): boolean {
  return triggerKind(trigger).side === 'before';
}

function firstLine(code: string): string {
  return code.trimStart().split('\n', 1)[0] ?? '';
}

function occurrences(gist: string, texts: readonly string[]): number {
  if (gist === '') return 0;
  let count = 0;
  for (const text of texts.map((each) => ` ${each} `))
    for (let at = text.indexOf(` ${gist} `); at !== -1; at = text.indexOf(` ${gist} `, at + 1)) count++;
  return count;
}
