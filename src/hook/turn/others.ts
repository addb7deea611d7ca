// What the other conversations in this repository have been doing meanwhile.

import type { Finding } from '../../engine/judge.js';
import { statOf } from '../../project/files.js';
import { within } from '../../syntax/paths.js';
import type { HookRun } from '../run.js';
import type { Authorship } from '../session.js';
import type { Sweep } from './sweep.js';
import { marksOf, Typing } from './typing.js';
import { isDuring, LONGEST_RUN_MS, type Span, spansIn } from './work.js';
import { writersIn } from './writers.js';

interface Other {
  /** A person typed its prompt, so it has an end of its own, where its work is judged. */
  isAnswerable: boolean;
}

export interface Others {
  /** The one that has written a finding, or has seen somebody else's in the file. */
  authorOf(finding: Finding, file: string): Other | undefined;
  /** Those that ran a program at `time` which may have written the file, or that edited it `during` a call. */
  writersAt(file: string, time: number, during?: Pick<Span, 'from' | 'to'>): Other[];
}

export function othersAt({ session }: HookRun, { top, baseline }: Sweep): Others {
  const start = baseline?.at ?? 0;
  const others = session.workOfOthers(start - LONGEST_RUN_MS).map((work) => ({
    isAnswerable: work.all('prompted').length > 0,
    typing: new Typing(work.all('typed').filter(({ at }) => at >= start)),
    records: work.all('author').filter(({ at }) => at >= start),
    spans: spansIn(work).filter(({ cwd }) => within(top.root, cwd) !== undefined),
  }));
  return {
    authorOf(finding, file) {
      const { key, line } = marksOf(finding);
      // A file that is gone may be this one under its old name.
      const isHere = (name: string): boolean => name === file || !statOf(name);
      const isAbout = (record: Authorship): boolean =>
        record.key === key && record.line === line && isHere(record.file);
      const author = others.find(
        ({ typing, records }) =>
          records.some((record) => record.by === 'agent' && isAbout(record)) ||
          typing.files.some((name) => isHere(name) && typing.editThatWrote(finding, name)),
      );
      const isSeen = others.some(({ records }) => records.some((record) => record.by === 'unclear' && isAbout(record)));
      return author ?? (isSeen ? { isAnswerable: false } : undefined);
    },
    writersAt: (file, time, during) =>
      others.filter(
        ({ typing, spans }) =>
          spans.some((span) => isDuring(span, time) && writersIn(span.command, span.cwd, span.shell).composes) ||
          (during && isDuring(during, time) && typing.editsOf(file).some(({ at }) => isDuring(during, at))),
      ),
  };
}
