import type { Premise } from '../../syntax/shell/script.js';
import type { Disk } from './disk.js';

/** Undefined means unknown. */
type Answer = boolean | undefined;

/** Answers each premise once, as the files stand when it is first asked: what it guards may change them. */
export function premisesOn(disk: Disk): (premise: Premise | undefined) => Answer {
  const answers = new Map<Premise, Answer>();
  const holds = (premise: Premise | undefined): Answer => {
    if (premise && !answers.has(premise)) answers.set(premise, decide(premise));
    return premise && answers.get(premise);
  };
  const decide = (premise: Premise): Answer => {
    if (premise.kind === 'not') {
      const answer = holds(premise.of);
      return answer === undefined ? undefined : !answer;
    }
    if (premise.kind === 'both') {
      const parts = premise.of.map(holds);
      return parts.includes(false) ? false : parts.includes(undefined) ? undefined : true;
    }
    if (disk.below(premise.path, 0) !== undefined) return premise.kind !== 'file' && premise.kind !== 'holds';
    const { text } = disk.get(premise.path);
    if (text === undefined) return undefined;
    if (text === null || premise.kind === 'folder') return false;
    if (premise.kind === 'holds') return text.includes(premise.text);
    return premise.kind !== 'filled' || text !== '';
  };
  return holds;
}
