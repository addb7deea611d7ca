// Replays the drafts that are left, sets their starting levels and numbers them.

import { formatEntry } from '../notice/gaps/edit.js';
import { gapLogFile } from '../notice/gaps/log.js';
import type { Project } from '../project/project.js';
import { takenIds } from '../project/scar-files.js';
import { displayPath } from '../project/scars.js';
import { summarize } from '../prove/rewind/index.js';
import type { ScarReplay } from '../prove/rewind/types.js';
import { isNote, type Level, type Scar } from '../scar/types.js';
import { formatScar, toId, toYaml } from '../scar/write.js';
import { join } from '../syntax/paths.js';
import { oneLine, plural } from '../syntax/text.js';
import { instructionFile } from './apply/instruction.js';
import { permissionFile } from './apply/permission.js';
import type { Draft, ScarDraft } from './draft.js';
import { noiseOf, sinceWritten } from './noise.js';
import type { Past } from './past.js';
import type { Change, Offer, Proposal } from './proposal.js';
import type { SiftedDraft } from './sift.js';

const MOST_EVIDENCE = 8;

type Particulars = Pick<Proposal, 'id' | 'title' | 'file' | 'markdown'> & Partial<Proposal> & { change: Change };

export async function makeOffers(project: Project, past: Past, candidates: readonly SiftedDraft[]): Promise<Offer[]> {
  const checks = candidates.flatMap(({ draft, scar }) =>
    draft.kind !== 'evidence' && scar && !isNote(scar) ? scar : [],
  );
  const [inCommits, inTranscripts] = [await past.replay(checks, 'commit'), await past.replay(checks, 'transcript')];
  const taken = takenIds(project);
  const offers: Offer[] = [];
  for (const { draft: whole, key, scar } of candidates) {
    const draft = { ...whole, evidence: whole.evidence.slice(0, MOST_EVIDENCE) };
    const index = scar ? checks.indexOf(scar) : -1;
    const replays = [inCommits[index], inTranscripts[index]].filter((replay) => replay !== undefined);
    const { change, ...own } =
      'scar' in draft ? await scarOffer(project, past, draft, replays, taken) : additionOffer(project, draft, scar);
    const { kind, source, reason, evidence } = draft;
    const defaults = { reason, level: null, evidence, examples: [], replay: null, instances: [] };
    const proposal = { n: 0, kind, source, ...defaults, ...own, file: displayPath(project, own.file) };
    offers.push({ key, change, proposal });
  }
  return brokenRulesFirst(offers).map((offer, index) => ({ ...offer, proposal: { ...offer.proposal, n: index + 1 } }));
}

async function scarOffer(
  project: Project,
  past: Past,
  draft: ScarDraft,
  replays: readonly ScarReplay[],
  taken: Set<string>,
): Promise<Particulars> {
  const { scar, evidence, personal = false, instances = [] } = draft;
  const id = toId(draft.id ?? scar.title, taken);
  taken.add(id);
  const [inCommits] = replays;
  const noise = inCommits && (await noiseOf(inCommits, draft, past));
  const level: Level | undefined = noise ? 'shadow' : (scar.frontMatter.level ?? (inCommits && 'warn'));
  const { level: _, ...rest } = scar.frontMatter;
  const frontMatter = { ...(level && { level }), ...rest, ...(evidence.length > 0 && { evidence }) };
  return {
    change: { kind: 'scar', personal },
    id,
    title: oneLine(scar.title),
    reason: noise
      ? `${draft.reason} ${noise} So it starts in shadow, where it only logs.`
      : withBreaches(draft, replays),
    level: (inCommits && level) ?? null,
    file: join(personal ? project.home : project.scarsDir, `${id}.md`),
    ...(rest.paths && { paths: [rest.paths].flat() }),
    markdown: formatScar({ ...scar, frontMatter }),
    examples: (scar.examples ?? []).map(({ expect, text, path }) => ({ expect, text, path })),
    replay: inCommits ? summarize(replays) : null,
    instances,
  };
}

function withBreaches({ source, reason, evidence }: ScarDraft, replays: readonly ScarReplay[]): string {
  const fired = replays.flatMap(({ opportunities }) => opportunities.filter((each) => each.fired));
  if (source !== 'instructions' || fired.length === 0) return reason;
  const breaches = fired.filter(sinceWritten(evidence)).length;
  return `${reason} Since that was written, it has ${breaches > 0 ? `been broken ${plural(breaches, 'time')}` : 'been kept'}.`;
}

function additionOffer(project: Project, draft: Exclude<Draft, ScarDraft>, scar: Scar | undefined): Particulars {
  if (draft.kind === 'evidence') {
    const [title, markdown] = [`More evidence for ${draft.id}`, toYaml({ evidence: draft.evidence })];
    return { change: { kind: 'evidence' }, id: draft.id, title, file: scar?.file ?? '', markdown };
  }
  if (draft.kind === 'gap') {
    const { gap } = draft;
    const [title, markdown] = [`${gap.should_have} → ${gap.caught_by}: ${gap.text}`, `${formatEntry(gap)}\n`];
    return { change: { kind: 'gap', gap }, id: toId(gap.text), title, file: gapLogFile(project), markdown };
  }
  if (draft.kind === 'instruction') {
    const file = instructionFile(project, draft.personal === true);
    // A comment would hide the rest of the file, and `@path` would make the agent read that file.
    const line = oneLine(draft.line)
      .replaceAll('<!--', '<!-')
      .replace(/(?<=^|\s)@\S*[\w/]/g, '`$&`');
    return { change: { kind: 'instruction', file }, id: toId(line), title: line, file, markdown: `- ${line}\n` };
  }
  const { list, rule } = draft;
  const file = permissionFile(project, draft.personal === true);
  const [title, markdown] = [`${list} ${rule}`, JSON.stringify({ permissions: { [list]: [rule] } })];
  return { change: { kind: 'permission', file, list, rule }, id: toId(title), title, file, markdown };
}

/** Written rules that were broken lead. Those that never were follow the other lessons, and noisy checks come last. */
function brokenRulesFirst(offers: readonly Offer[]): Offer[] {
  const rank = ({ proposal: { source, level, replay } }: Offer): number => {
    if (level === 'shadow') return -2;
    return source === 'instructions' && replay ? replay.fired || -1 : 0;
  };
  return offers.toSorted((a, b) => rank(b) - rank(a));
}
