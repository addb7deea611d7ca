// Which of a person's words could become a rule, and what they are about.
import { topicOf } from './cluster.js';
import type { PromptMoment } from './scan/moments.js';
import type { Reason } from './signals/index.js';

/** These say that the program is broken, and not what the agent should have done. */
const BUG_REPORT: readonly Reason[] = ['failure_report', 'after_success_claim', 'repeat_paste'];

/** A dictated rule, or a correction that is more than a bug report. */
export function isAboutConduct({ rule, correction }: Pick<PromptMoment, 'rule' | 'correction'>): boolean {
  return rule !== undefined || (correction?.reasons.some((reason) => !BUG_REPORT.includes(reason)) ?? false);
}

export function topicOfLesson({ rule, terms }: Pick<PromptMoment, 'rule' | 'terms'>): string[] {
  return topicOf(rule?.terms ?? terms);
}
