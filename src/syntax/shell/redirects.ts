import type { Redirect, Redirection } from 'unbash';
import { expandHereDoc, expandWord } from './expand.js';
import { isDevice, pathOf } from './locate.js';
import { sourceText, type Text, UNKNOWN } from './script.js';
import { type NodeResult, record, type ShellPlace } from './state.js';

interface Target {
  path: string | undefined;
  append: boolean;
}

/** Follows `walk` with its input and output redirected, and records the files that this reads and writes. */
export function withRedirects(
  redirects: readonly Redirection[],
  place: ShellPlace,
  walk: (place: ShellPlace) => NodeResult,
): NodeResult {
  if (redirects.length === 0) return walk(place);
  let { input } = place;
  let stdout: Target | 'elsewhere' | undefined;
  const targets: Target[] = [];
  for (const redirect of redirects) {
    const { descriptor, operator } = redirect;
    const number = descriptor && (descriptor.type === 'FileDescriptor' ? descriptor.value : -1);
    if (redirect.type !== 'Redirect' || operator.startsWith('<')) {
      const text = readInput(redirect, place);
      if (!number) input = text;
      continue;
    }
    const target = openTarget(redirect, place);
    if (target) targets.push(target);
    if ((number ?? 1) === 1) stdout = target ?? 'elsewhere';
  }
  const outcome = walk({ ...place, input });
  const errors: Text = outcome.sources.map((source) => ({ kind: 'output', of: source }));
  for (const target of targets) write(target, target === stdout ? outcome.output : errors, place);
  return stdout ? { ...outcome, sources: [], output: [] } : outcome;
}

function readInput(redirect: Redirection, place: ShellPlace): Text {
  if (redirect.type === 'HereDoc') return expandHereDoc(redirect, place);
  if (!redirect.target) return UNKNOWN;
  const word = expandWord(redirect.target, place);
  if (redirect.type === 'HereString') return [...word.text, '\n'];
  if (word.value.startsWith('<(')) return word.text;
  if (word.value === '/dev/null') return [];
  const path = redirect.operator === '<&' || isDevice(word) ? undefined : pathOf(word, place.shell.cwd);
  if (path === undefined) return UNKNOWN;
  record(place, { kind: 'read', path });
  return [{ kind: 'file', path }];
}

/** Undefined when the output goes to no file. */
function openTarget({ target, operator }: Redirect, place: ShellPlace): Target | undefined {
  if (!target) return undefined;
  const word = expandWord(target, place);
  const isStream = (operator === '>&' && /^(?:\d+|-)$/.test(word.value)) || word.value.startsWith('>(');
  if (isStream || isDevice(word)) return undefined;
  return { path: word.glob ? undefined : pathOf(word, place.shell.cwd), append: operator.endsWith('>>') };
}

function write({ path, append }: Target, text: Text, place: ShellPlace): void {
  record(place, { kind: 'write', path, text, append });
  if (path !== undefined && !place.hidden) place.trace.written.set(path, append ? undefined : sourceText(text));
}
