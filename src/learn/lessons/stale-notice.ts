// Tells the user once when an instruction that a scar enforces has changed. The hook runs this, so it loads little.
import { readState, statOf, writeState } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import type { Evidence, Scar } from '../../scar/types.js';
import { join } from '../../syntax/paths.js';
import { fingerprint } from '../../syntax/text.js';

interface LastLook {
  /** Changes when a cited file or a citation does. */
  stamp: string;
  told: string[];
}

const MOST_LINES = 3;

/** The project's file that a piece of evidence cites. An instruction outside the project cannot be looked for. */
export function citedFile({ source, ref = '' }: Evidence): string | undefined {
  const file = ref.replace(/[:#]L?\d+.*$/, '');
  return source === 'instructions' && /^(?![~/]|\.\.\/)[^:]+$/.test(file) ? file : undefined;
}

export async function staleNotice(project: Project, scars: readonly Scar[]): Promise<string | undefined> {
  const cited = scars.flatMap(({ evidence }) => evidence.filter(citedFile));
  if (cited.length === 0) return undefined;
  const changed = cited.map((entry) => statOf(join(project.root, citedFile(entry) ?? ''))?.ctimeMs);
  const stamp = fingerprint(JSON.stringify([cited, changed]));
  const file = join(project.stateDir, 'learn', `cited-${fingerprint(project.root)}.json`);
  const last = readState<LastLook>(file);
  if (last?.stamp === stamp) return undefined;
  const { describeStale, staleCitations } = await import('./citations.js');
  const lines = staleCitations(project, scars).map(describeStale);
  writeState(file, JSON.stringify({ stamp, told: lines } satisfies LastLook));
  const untold = lines.filter((line) => !last?.told?.includes(line));
  const more = untold.length > MOST_LINES ? [`\`scars lessons\` lists ${untold.length - MOST_LINES} more.`] : [];
  return [...untold.slice(0, MOST_LINES), ...more].join(' ') || undefined;
}
