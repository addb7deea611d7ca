import type { LearnResult } from '../learn/index.js';
import type { Proposal } from '../learn/proposals/proposal.js';
import { TEST_FILES } from '../syntax/languages/test-files.js';
import { oneLine, plural } from '../syntax/text.js';
import { describeEvidence, paintLevel, problemLines } from './common.js';
import { hanging, INDENT, labelled } from './labels.js';
import { fit, wrap } from './layout.js';
import { describeExtent, describeReplay, hitLines } from './rewind.js';
import type { Style } from './style.js';
import { describeMatches, placeLines } from './try.js';

const MOST = { evidence: 3, hits: 3, instances: 3, exampleLines: 5, declined: 3, lineChars: 110 };

export interface LearnLayout {
  /** The proposals after this many get one line each. */
  inFull?: number;
  /** List everything that was declined. */
  declined?: boolean;
}

export function formatProposals(result: LearnResult, style: Style, layout: LearnLayout = {}): string[] {
  const { proposals, problems } = result;
  const { inFull = proposals.length } = layout;
  const brief = proposals
    .slice(inFull)
    .map((proposal) => `${headline(proposal, style)}${briefRecord(proposal, style)}`);
  return [
    ...proposals.slice(0, inFull).flatMap((proposal) => [...proposalLines(proposal, style), '']),
    ...(brief.length > 0 ? [...brief, ''] : []),
    ...problemLines(problems, style),
    ...wrap(summaryOf(result)),
    ...declinedLines(result, style, layout.declined === true),
  ];
}

/** What an author is shown: it has seen each proof, and must see why any draft gave no proposal. */
export function formatProposed(result: LearnResult, style: Style): string[] {
  const { proposals, covered, problems } = result;
  const tagsOf = ({ id, proof }: Proposal): string => style.dim([id, proof?.verdict].filter(Boolean).join(', '));
  const lines = proposals.flatMap((proposal) => [
    `${headline(proposal, style)}  ${tagsOf(proposal)}${briefRecord(proposal, style)}`,
    ...wrap(`${proposal.reason}${proposal.replaces ? ' It replaces the scar of this id.' : ''}`, INDENT),
  ]);
  const known = covered > 0 ? [`Scars in force cover ${plural(covered, 'draft')} already.`] : [];
  const end = proposals.length > 0 ? HOW_TO_APPLY : 'Nothing is proposed.';
  return [...lines, ...declinedLines(result, style, true), ...problemLines(problems, style), '', ...known, end];
}

export function proposalLines(proposal: Proposal, style: Style): string[] {
  const { reason, evidence, replay, instances, file, proof, replaces } = proposal;
  const quoted = evidence.slice(0, MOST.evidence).flatMap((entry) => hanging(describeEvidence(entry)));
  const unquoted = evidence.length > MOST.evidence ? [style.dim(`and ${evidence.length - MOST.evidence} more`)] : [];
  const matches = proof?.today.matches ? [describeMatches(proof.today)] : [];
  const proven = proof
    ? [
        `${proof.verdict}: ${proof.reasons.join(' ')}`,
        ...proof.cautions.filter((text) => !proof.noise || !text.startsWith(proof.noise)),
      ]
    : [];
  const body = [
    ...labelled('evidence', [...quoted, ...unquoted], style),
    ...labelled('only in', placesOf(proposal).flatMap(hanging).map(style.plain), style),
    ...labelled('bad', exampleLines(proposal, 'bad', style).map(style.red), style),
    ...labelled('good', exampleLines(proposal, 'good', style).map(style.green), style),
    ...labelled('proof', proven.flatMap(hanging), style),
    ...labelled('replay', replay ? [describeReplay(replay), ...hitLines(replay.hits, MOST.hits, style)] : [], style),
    ...labelled('today', [...matches, ...placeLines(instances.slice(0, MOST.instances), style)], style),
    ...labelled(replaces ? 'replaces' : 'writes', [style.plain(file)], style),
  ];
  return [headline(proposal, style), ...wrap(reason, INDENT), ...body];
}

export function formatSettlement(result: LearnResult, style: Style): string[] {
  const { applied, rejected, failed, proposals } = result;
  const verb = (kind: Proposal['kind']): string => (kind === 'check' || kind === 'note' ? 'added' : 'updated');
  const settled = new Set([...applied, ...rejected].map(({ n }) => n));
  const open = proposals.filter(({ n }) => !settled.has(n));
  const grants = open.filter(
    ({ kind, title, replaces }) => replaces || (kind === 'permission' && title.startsWith('allow')),
  );
  return [
    ...applied.map(
      ({ n, kind, file, level }) =>
        `${style.green(verb(kind))} ${n}. ${style.plain(file)}${level ? ` (${paintLevel(level, style)})` : ''}`,
    ),
    ...rejected.map(({ n, id }) => style.dim(`rejected ${n}. ${id}: it will not be proposed again`)),
    ...problemLines(failed, style),
    ...grants.map(({ n, title }) => style.dim(`left ${n}. ${title}: it is applied only by its number`)),
    ...(applied.some(({ kind }) => kind === 'check')
      ? ['', 'Each check is a file that you can edit. `scars disable ID` switches one off.']
      : []),
  ];
}

export const HOW_TO_APPLY =
  'Nothing was applied. Pick with `scars learn --apply all` or `--apply 1,3`; `--reject 2` drops one.';

function headline({ n, title, kind, level }: Proposal, style: Style): string {
  return `${`${n}.`.padEnd(INDENT.length - 1)} ${style.bold(title)}  ${level ? paintLevel(level, style) : style.dim(kind)}`;
}

/** Empty for a scar that only leaves some files out. */
function placesOf({ paths = [] }: Proposal): string[] {
  const included = paths.filter((glob) => !glob.startsWith('!'));
  if (included.length === 0) return [];
  return [included.join() === TEST_FILES.join() ? 'tests' : included.join(', ')];
}

function briefRecord({ replay, proof }: Proposal, style: Style): string {
  const facts = [
    replay?.opportunities &&
      `fired in ${replay.fired} of the ${plural(replay.opportunities, 'past action')} that it covers`,
    proof?.today.matches && `${plural(proof.today.matches, 'match', 'matches')} today`,
  ].filter(Boolean);
  return facts.length > 0 ? style.dim(`  ${facts.join(', ')}`) : '';
}

function summaryOf({ proposals, declined, covered, commits, sessions }: LearnResult): string {
  const known = covered > 0 ? ` Your scars cover ${plural(covered, 'lesson')} already.` : '';
  if (proposals.length === 0) {
    const why =
      ' That is usual in a young project: scars learns from written rules, fix commits and repeated failures.';
    return `Nothing new to propose.${known || (declined.length > 0 ? '' : why)}`;
  }
  const checks = proposals.filter(({ replay }) => replay);
  const fired = checks.filter(({ replay }) => replay?.fired).length;
  const replayed = ` Replayed over ${describeExtent(commits, sessions)}, ${fired} of ${plural(checks.length, 'check')} would have fired.`;
  return `${plural(proposals.length, 'proposal')}.${checks.length > 0 && commits + sessions > 0 ? replayed : ''}${known}`;
}

function declinedLines({ declined, proposals }: LearnResult, style: Style, all: boolean): string[] {
  if (declined.length === 0) return [];
  if (!all && (declined.length > MOST.declined || proposals.length > MOST.declined))
    return [style.dim(`${plural(declined.length, 'lesson')} gave no proposal. \`scars learn --declined\` says why.`)];
  const reasons = [...new Set(declined.map(({ reason }) => reason))];
  return reasons.flatMap((reason) => [
    '',
    ...declined
      .filter((each) => each.reason === reason)
      .map(({ what }) => `${style.dim('declined')} ${style.plain(shorten(what))}`),
    ...wrap(reason, INDENT).map(style.dim),
  ]);
}

function exampleLines({ examples }: Proposal, expect: 'bad' | 'good', style: Style): string[] {
  const [own, other] = [true, false].map((same) => examples.find((example) => (example.expect === expect) === same));
  // Where both say the same, the place is what tells them apart.
  const text = own?.path && own.text === other?.text ? `in ${own.path}` : (own?.text ?? '');
  const linesOf = (code = ''): string[] =>
    style
      .plain(code)
      .replaceAll('\t', '  ')
      .split('\n')
      .filter((line) => line.trim() !== '');
  const [lines, others] = [linesOf(text), linesOf(other?.text)];
  // A cut must keep the first line in which the two differ.
  const differs = lines.findIndex((line, at) => line !== others[at]);
  const isHidden = Math.max(lines.length, others.length) > MOST.exampleLines && differs >= MOST.exampleLines - 1;
  const kept = isHidden ? [lines[0] ?? '', '…', ...lines.slice(differs)] : lines;
  const shown = kept.map((line) => fit(line, MOST.lineChars));
  return shown.length > MOST.exampleLines ? [...shown.slice(0, MOST.exampleLines - 1), '…'] : shown;
}

function shorten(text: string): string {
  return fit(oneLine(text), MOST.lineChars);
}
