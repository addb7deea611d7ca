import type { Group } from '../../../notice/gaps/causes.js';
import type { Stage } from '../../../notice/gaps/stages.js';
import type { Project } from '../../../project/project.js';
import { anyPhrase } from '../../../syntax/regex/word-list.js';

const NO_TEST = anyPhrase([
  '(?:no|missing|without an?|lacks? an?) (?:\\w+ ){0,2}(?:tests?|case|coverage)',
  'untested',
  'not (?:covered|tested)',
]);

export type FixKind = 'stage' | 'setting' | 'test-mapping' | 'check' | 'note';

export interface GapFix {
  kind: FixKind;
  /** One sentence that says what to do, and later what was done. */
  text: string;
  /** Makes the change and returns the file. A fix without it is made by hand. */
  apply?: () => Promise<string>;
}

export interface Surroundings {
  project: Project;
  /** The project's files, relative to its root. */
  files: readonly string[];
  neverRun: readonly Stage[];
  /** The ids of the existing scars. None is proposed again: the gap got past it. */
  taken: ReadonlySet<string>;
}

/** Undefined when this kind of fix does not suit the group. */
export type FixFinder = (group: Group, surroundings: Surroundings) => GapFix | undefined;

/** The stage that every gap of the group blames, if there is one. */
export function blamedStage({ gaps }: Group): Stage | undefined {
  const stage = gaps[0]?.should_have;
  return gaps.every((gap) => gap.should_have === stage) ? stage : undefined;
}

/** The project's files that the gaps name, by their path or by a name that only one file has. */
export function namedFiles({ gaps }: Group, files: readonly string[]): string[] {
  const words = gaps
    .flatMap(({ text }) => text.match(/[\w@./-]+/g) ?? [])
    .map((word) => word.replace(/^\.\/|\.$/g, ''));
  const named = [...new Set(words.filter((word) => /\.\w+$/.test(word)))].flatMap((name) => {
    if (files.includes(name)) return [name];
    const fitting = files.filter((file) => file.endsWith(`/${name}`));
    return fitting.length === 1 ? fitting : [];
  });
  return [...new Set(named)];
}

/** Whether the gaps say that no test covered the mistake, so that running the tests would not have helped. */
export function lacksTests({ gaps }: Group): boolean {
  return gaps.every((gap) => gap.caught_by !== 'ci' && NO_TEST.test(gap.text));
}
