import type { FileAction } from '../../../scar/types.js';
import { compileGlobs } from '../../../syntax/compile-globs.js';
import { matchesGlobs } from '../../../syntax/globs.js';
import { escapeRegex } from '../../../syntax/text.js';
import type { Ban } from '../grammar/bans.js';
import type { Target, Verb } from '../grammar/targets.js';
import { type Check, Unchecked } from '../rule.js';
import { file, joinNames, listOf, samplePath, session, shell } from './examples.js';
import { locate, type PlacedInstruction, toGlob } from './scope.js';

const ACTIONS: Partial<Record<Verb, FileAction[]>> = {
  edit: ['create', 'edit'],
  create: ['create'],
  delete: ['delete'],
  read: ['read'],
};
const ONLY_EXISTING = /\b(?:existing|applied|already|old|merged|released)\b|migrat/i;
/** No rule means this file, so one that covers it covers everything. */
const UNRELATED = 'elsewhere/notes.adoc';

export function pathChecks(targets: readonly Target[], ban: Ban, setting: PlacedInstruction): (Check | Unchecked)[] {
  const written = targets.flatMap(({ term }) => term ?? []);
  const verbs = targets.flatMap((target) => target.verbs);
  if (written.some((path) => /^(?:~|\.\.\/|\/(?:etc|tmp|usr|var|home)\b)/.test(path)))
    return [new Unchecked('It is about files outside the project.')];
  // Folders that must not be committed are caches and build output, which git ignores already.
  const files = written.filter((path) => !/\/$|^node_modules$/.test(path));
  // "Never edit existing migrations" allows new ones.
  const keepsNew = !verbs.includes('create') && ONLY_EXISTING.test(`${setting.passage.sentences[0]} ${written}`);
  const actions = [...new Set(verbs.flatMap((verb) => ACTIONS[verb] ?? []))].filter(
    (each) => !keepsNew || each !== 'create',
  );
  return [
    ...(verbs.includes('commit') && files.length > 0 ? [stagingCheck(files)] : []),
    ...(actions.length > 0 ? [fileCheck(written, actions, ban, setting)] : []),
  ];
}

function fileCheck(
  written: readonly string[],
  actions: FileAction[],
  ban: Ban,
  { context }: PlacedInstruction,
): Check | Unchecked {
  if (ban.place.globs.length > 0) return new Unchecked('It names both files and a place for them.');
  const included = written.map((path) => locate(path, context));
  const templates = written.some((path) => /^\.env.*\*/.test(path)) ? ['*.{example,sample,template}'] : [];
  const paths = [...included, ...[...ban.place.excluded, ...templates].map((glob) => `!${locate(glob, context)}`)];
  const path = samplePath(paths);
  if (path === undefined || matchesGlobs(compileGlobs(paths), UNRELATED))
    return new Unchecked('It covers every file, or none.');
  const example = (target: string): Check['bad'][number] => {
    if (actions.includes('create')) return file(target, 'example');
    if (actions.includes('edit')) return { tag: 'diff', path: target, text: '-old\n+new' };
    return actions.includes('read') ? session(`read: ${target}`) : shell(`rm ${target}`);
  };
  const named = actions.includes('edit') ? actions.filter((action) => action !== 'create') : actions;
  return {
    title: `Do not ${joinNames(named)} ${listOf(written)}`,
    kind: actions.includes('read') || actions.includes('delete') ? 'action' : 'content',
    match: [{ file: actions.length > 1 ? actions : actions[0] }],
    // A commit may hold the same change, rightly made by a generator or a person.
    fields: { paths, ...(actions.includes('edit') && { agent_only: true }) },
    bad: [example(path)],
    good: [example(UNRELATED)],
    advice: 'Leave it as it is. If the task needs this, tell the user.',
    needsConsent: ban.consent,
  };
}

function stagingCheck(written: readonly string[]): Check {
  const names = written.map((path) => toGlob(path).replace(/^\/|\/\**$/g, ''));
  const sources = names.map((name) => escapeRegex(name).replace(/(?:\\\*)+/g, '.*'));
  const sample = (names[0] ?? '').replace(/\*+/g, 'local');
  return {
    title: `Do not commit ${listOf(written)}`,
    kind: 'action',
    match: [
      {
        command: { run: 'git add', args: `(?:^|/)(?:${sources.join('|')})(?:/|$)(?<!\\.(?:example|sample|template))` },
      },
    ],
    bad: [shell(`git add ${sample}`)],
    good: [shell(`git add ${sample}.example`)],
    advice: 'Leave it out of the commit.',
  };
}
