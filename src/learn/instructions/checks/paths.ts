import type { FileAction } from '../../../scar/types.js';
import { compileGlobs } from '../../../syntax/compile-globs.js';
import { matchesGlobs } from '../../../syntax/globs.js';
import { escapeRegex } from '../../../syntax/text.js';
import type { Ban } from '../grammar/bans.js';
import type { Verb } from '../grammar/targets.js';
import { type Check, Unchecked } from '../rule.js';
import { file, joinNames, listOf, samplePath, session, shell } from './examples.js';
import { locate, type PlacedInstruction, toGlob } from './scope.js';

const ACTIONS: Partial<Record<Verb, FileAction[]>> = {
  edit: ['create', 'edit'],
  create: ['create'],
  delete: ['delete'],
  read: ['read'],
};
const UNRELATED = 'elsewhere/notes.adoc';

export function pathChecks(
  written: readonly string[],
  verbs: readonly Verb[],
  ban: Ban,
  setting: PlacedInstruction,
): (Check | Unchecked)[] {
  if (written.some((path) => /^(?:~|\.\.\/|\/(?:etc|tmp|usr|var|home)\b)/.test(path)))
    return [new Unchecked('It is about files outside the project.')];
  const actions = actionsOf(verbs, written, setting);
  return [
    ...(verbs.includes('commit') ? [stagingCheck(written)] : []),
    ...(actions.length > 0 ? [fileCheck(written, actions, ban, setting)] : []),
  ];
}

function actionsOf(verbs: readonly Verb[], written: readonly string[], { passage }: PlacedInstruction): FileAction[] {
  // "No `setup.py`" and "use `a.toml`, not `b.cfg`" are about making one.
  const meant = verbs.every((verb) => verb === 'use') ? (['create'] as const) : verbs;
  const actions = [...new Set(meant.flatMap((verb) => ACTIONS[verb] ?? []))];
  const isHistory =
    /\b(?:existing|applied|already|old|merged|released)\b/i.test(passage.sentences[0] ?? '') ||
    written.some((path) => /migrat/i.test(path));
  return isHistory && !verbs.includes('create') && verbs.includes('edit')
    ? actions.filter((action) => action !== 'create')
    : actions;
}

function fileCheck(
  written: readonly string[],
  actions: FileAction[],
  ban: Ban,
  { context }: PlacedInstruction,
): Check | Unchecked {
  const folders = ban.atRoot
    ? ['/']
    : ban.place.globs.length > 0
      ? ban.place.globs.map((glob) => `${glob.replace(/\/$/, '')}/**/`)
      : [''];
  const included = folders.flatMap((folder) => written.map((path) => locate(`${folder}${toGlob(path)}`, context)));
  const templates = written.some((path) => /^\.env.*\*/.test(path)) ? ['*.{example,sample,template}'] : [];
  const paths = [...included, ...[...ban.place.excluded, ...templates].map((glob) => `!${locate(glob, context)}`)];
  const path = samplePath(paths, []);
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
