import type { Picks } from '../learn/index.js';
import type { Proposal } from '../learn/proposals/proposal.js';
import { proposalLines } from '../report/learn.js';
import { askHowToPick, askKey } from './ask-key.js';
import { print, terminalStyle } from './terminal.js';

/** Undefined when the person picks nothing. Each answer is one key. */
export async function askPicks(proposals: readonly Proposal[]): Promise<Picks | undefined> {
  const [only] = proposals;
  if (only && proposals.length === 1) return askEach(proposals, false);
  const manner = await askHowToPick();
  if (manner === 'all') return { apply: 'all' };
  return manner === 'each' ? askEach(proposals, true) : undefined;
}

async function askEach(proposals: readonly Proposal[], showsAgain: boolean): Promise<Picks | undefined> {
  const apply: number[] = [];
  const reject: number[] = [];
  const raise: number[] = [];
  for (const proposal of proposals) {
    if (showsAgain) print(['', ...proposalLines(proposal, terminalStyle())]);
    const answer = await askOne(proposal, proposal === proposals.at(-1));
    // Ctrl-C takes back the earlier answers too.
    if (answer === undefined) return undefined;
    if (answer === 'd') break;
    if (answer === 'y' || answer === 'u') apply.push(proposal.n);
    if (answer === 'u') raise.push(proposal.n);
    if (answer === 'r') reject.push(proposal.n);
  }
  return apply.length + reject.length > 0 ? { apply, reject, raise } : undefined;
}

async function askOne(proposal: Proposal, isLast: boolean): Promise<string | undefined> {
  const keys = {
    y: 'yes',
    ...(proposal.proof?.noise && { u: 'yes, and up from shadow' }),
    n: 'not now',
    r: 'reject for good',
    v: 'view what it writes',
    ...(!isLast && { d: 'done' }),
  };
  for (;;) {
    const answer = await askKey(`Apply ${proposal.n}?`, keys);
    if (answer !== 'v') return answer;
    print(['', terminalStyle().plain(proposal.markdown)]);
  }
}
