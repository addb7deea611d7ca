// Turns an example into the events and facts that it describes.

import { coversPath } from '../engine/coverage.js';
import type { AgentEvent, ResultEvent } from '../engine/events.js';
import { eventsOf, relativeEvent } from '../engine/events-of.js';
import { triggerKind } from '../engine/kinds.js';
import { ScarsError } from '../errors.js';
import type { Block, Example } from '../scar/page.js';
import type { Scar } from '../scar/types.js';
import { diffSides } from '../syntax/diff.js';
import { extensionsOf, languageNamed } from '../syntax/languages/index.js';
import { templateOf } from '../syntax/languages/templates.js';
import { resolve, within } from '../syntax/paths.js';
import { suggest } from '../syntax/suggest.js';

export const EXAMPLE_ROOT = '/project';
const SHELL_TAGS = new Set(['sh', 'bash', 'shell', 'zsh', 'console']);

export interface Scenario {
  events: AgentEvent[];
  /** The files that are there before the first event. */
  files: Map<string, string>;
  branch: string | null;
  dirty: boolean;
  /** The files that were there when the branch left the default branch. */
  base: Set<string>;
}

/** It throws a `ScarsError` on an example that cannot be read. */
export function scenarioOf(example: Example, scar: Scar): Scenario {
  const files = new Map((example.given ?? []).map((block) => [pathOf(block), `${block.text}\n`]));
  const scenario: Scenario = { events: [], files, branch: null, dirty: false, base: new Set() };
  const judgesText =
    scar.triggers.every(({ kind }) => triggerKind(kind).side === 'after') && scar.languages.includes('bash');
  if (example.tag === 'session') for (const line of example.text.split('\n')) addSessionLine(scenario, line);
  else if (SHELL_TAGS.has(example.tag) && !example.path && !judgesText)
    addCommand(scenario, example.text.replace(/^\$ /gm, ''), { ok: true });
  else if (example.tag === 'diff') addDiff(scenario, example, scar);
  else {
    const path = pathOf(example, scar);
    scenario.events.push({
      kind: 'change',
      path,
      before: files.get(path) ?? null,
      after: `${example.text}\n`,
      whole: true,
    });
  }
  return scenario;
}

const SESSION_LINES: Record<string, (scenario: Scenario, value: string) => unknown> = {
  user: ({ events }, text) => events.push({ kind: 'prompt', text }),
  reply: ({ events }, text) => events.push({ kind: 'reply', text }),
  answer: ({ events }, line) => {
    const [question = '', answer = ''] = line.split(' => ');
    events.push({ kind: 'tool', name: 'question', input: question, answers: [{ question, answer }] });
  },
  commit: ({ events }, text) => events.push({ kind: 'message', text: text.replaceAll('\\n', '\n') }),
  read: ({ events }, path) => events.push({ kind: 'read', path }),
  create: ({ events }, path) => events.push({ kind: 'change', path, before: null, after: '\n' }),
  edit: ({ events, files }, path) =>
    events.push({ kind: 'change', path, before: files.get(path) ?? '', after: `${files.get(path) ?? ''}\n` }),
  delete: ({ events, files }, path) =>
    events.push({ kind: 'change', path, before: files.get(path) ?? '', after: null }),
  run: (scenario, command) => addCommand(scenario, command, { ok: true }),
  fail: (scenario, command) => addCommand(scenario, command, { ok: false }),
  background: (scenario, command) => addCommand(scenario, command, { ok: undefined, background: true }),
  output: ({ events }, text) => {
    const result = events.at(-1);
    if (result?.kind !== 'result') throw new ScarsError('"output:" must follow a "run:" or "fail:" line.');
    result.output += `${text}\n`;
  },
  tool: ({ events }, call) => {
    const [, name = '', input = ''] = /^(\S*)\s*(.*)$/.exec(call) ?? [];
    events.push({ kind: 'tool', name, input, subagent: /^(?:subagent|agent|task)$/i.test(name) });
  },
  branch: (scenario, name) => Object.assign(scenario, { branch: name }),
  in_base: ({ base }, path) => base.add(path),
  dirty: (scenario, value) => Object.assign(scenario, { dirty: !/^(?:false|no)$/i.test(value) }),
};

export function isSession(text: string): boolean {
  return text
    .trim()
    .split('\n')
    .every((line) => Object.hasOwn(SESSION_LINES, /^\s*(\w+): /.exec(line)?.[1] ?? ''));
}

function addSessionLine(scenario: Scenario, line: string): void {
  if (/^\s*(?:#|$)/.test(line)) return;
  const [, word = line, value = ''] = /^\s*(\w+):(.*)$/.exec(line) ?? [];
  const key = word.toLowerCase();
  if (!Object.hasOwn(SESSION_LINES, key))
    throw new ScarsError(`"${line}" is not a session line.`, suggest(word, Object.keys(SESSION_LINES)));
  SESSION_LINES[key]?.(scenario, value.trim());
}

function addCommand(
  { events, files }: Scenario,
  command: string,
  ending: Pick<ResultEvent, 'ok' | 'background'>,
): void {
  const known = {
    // An example need not list each file that its command names.
    read: (path: string): string => files.get(within(EXAMPLE_ROOT, path) ?? path) ?? '',
    list(folder: string): string[] | undefined {
      const below = [...files.keys()].map((path) => resolve(EXAMPLE_ROOT, path)).filter((path) => within(folder, path));
      return below.length > 0 ? below : undefined;
    },
    outside: {
      isPath: (name: string, folder: string) =>
        files.has(within(EXAMPLE_ROOT, resolve(folder, name)) ?? '') || undefined,
    },
  };
  const effects = eventsOf({ kind: 'command', command, background: ending.background }, EXAMPLE_ROOT, known).map(
    (event) => relativeEvent(EXAMPLE_ROOT, event),
  );
  const isNew = (event: AgentEvent): boolean =>
    event.kind === 'change' && !event.from && !files.has(event.path) && Boolean(event.after);
  events.push(...effects.map((event) => (isNew(event) ? { ...event, before: null } : event)), {
    kind: 'result',
    command,
    cwd: EXAMPLE_ROOT,
    ...ending,
    output: '',
  });
}

function addDiff({ events }: Scenario, example: Example, scar: Scar): void {
  const parts = example.text
    .split(/^(?=--- .*\n\+\+\+ )/m)
    .filter((part) => !/^diff --git [^\n]*\n(?:[a-z][^\n]*\n)*$/.test(part));
  for (const part of parts) {
    const [header = '', from, to] = /^--- (?:a\/)?(\S+).*\n\+\+\+ (?:b\/)?(\S+).*\n?/.exec(part) ?? [];
    const lines = part.slice(header.length).replace(/\n$/, '').split('\n');
    const { before, after } = diffSides(lines.filter((line) => !/^(?:@@|diff --git |index \w+\.\.)/.test(line)));
    const path = (to === '/dev/null' ? from : to) ?? pathOf(example, scar);
    events.push({
      kind: 'change',
      path,
      before: from === '/dev/null' ? null : before,
      after: to === '/dev/null' ? null : after,
    });
  }
}

/** Without `path=`, a name is made up that the scar covers. */
function pathOf({ path, tag }: Block, scar?: Scar): string {
  if (path) return path.replace(/^\.\//, '');
  if (!scar) throw new ScarsError('A "given" block needs a path.', 'Add path=… after its language.');
  const languages = [languageNamed(tag) ?? [], scar.languages].flat();
  const template = templateOf(`.${tag}`) ? [tag] : [];
  const names = [...template, ...languages.flatMap(extensionsOf), tag || 'txt'].map(
    (extension) => `example.${extension}`,
  );
  const samples = (scar.paths?.patterns ?? []).map((glob) =>
    glob
      .replace(/\{([^,}]*)[^}]*\}/g, '$1')
      .replace(/\/?\*\*\/?/g, '/')
      .replaceAll('*', 'example')
      .replace(/^\/|\/$/g, ''),
  );
  const candidates = [
    ...names,
    ...samples.flatMap((sample) => [
      ...(/\.\w+$/.test(sample) ? [sample] : []),
      ...names.map((name) => `${sample}/${name}`),
    ]),
  ];
  const covered = candidates.find((candidate) => coversPath(scar, candidate));
  if (!covered) throw new ScarsError('The example needs a path.', 'Add path=… after its language.');
  return covered;
}
