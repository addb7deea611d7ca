import { expect } from 'vitest';
import { Playback } from '../../../src/engine/turn.js';
import { parseScar } from '../../../src/scar/parse.js';
import { parseShell } from '../../../src/syntax/shell/parse.js';

export const ROOT = '/home/dev/shop';

export const parse = (command) => parseShell(command, ROOT);

/** A folder of files, by path relative to the root, as the engine asks about them. */
export function filesOf(texts) {
  const paths = Object.keys(texts).map((path) => `${ROOT}/${path}`);
  return {
    read: (path) => texts[path.replace(`${ROOT}/`, '')] ?? null,
    list: (folder) => {
      const below = paths.filter((path) => path.startsWith(`${folder}/`));
      return below.length > 0 ? below : undefined;
    },
  };
}

export const edit = (path) => ({ kind: 'change', path, before: '', after: 'x' });
export const run = (command, ending = {}) => ({ kind: 'result', command, cwd: ROOT, ok: true, output: '', ...ending });
export const fail = (command, output = '') => run(command, { ok: false, output });
export const user = (text) => ({ kind: 'prompt', text });
export const reply = (text) => ({ kind: 'reply', text });

/** How one scar judges the last event, a command when it is a string, after the others have happened. */
export function judgeLast(front, events, files = {}) {
  const { scar, problems } = parseScar(`---\n${front}\n---\n# Title\n\nLesson.\n`, `${ROOT}/.scars/lesson.md`);
  expect(problems).toEqual([]);
  const playback = new Playback([scar], { root: ROOT, read: (path) => (files ? (files[path] ?? null) : undefined) });
  const judgements = events.map((event) =>
    playback.play(typeof event === 'string' ? { kind: 'command', command: event, cwd: ROOT } : event),
  );
  expect(judgements.flatMap((judgement) => judgement.problems)).toEqual([]);
  return judgements.at(-1);
}

export function verdict(front, events, files = {}) {
  const { findings, skipped } = judgeLast(front, events, files);
  if (findings.length > 0) return findings.every(({ mention }) => mention) ? 'mentions' : 'fires';
  return skipped.length > 0 ? 'unknown' : 'silent';
}
