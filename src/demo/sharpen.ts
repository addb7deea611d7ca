// The one step that is the demo's own work: what a person, or their agent, would add to the learned scar.
import type { Proposal } from '../learn/proposal.js';
import type { Gap } from '../notice/gaps/log.js';
import { formatScar } from '../scar/write.js';
import { type Sandbox, writeFiles } from './sandbox.js';

/** The keys that the demo supplies. No diff shows that the harm depends on a receiver in another file. */
export const SUPPLIED = {
  level: 'block',
  match: { code: '$MODEL.objects.filter($$$).update($$$)' },
  if: { found: { code: 'receiver(post_save, sender=$MODEL)' } },
} as const;

const RECEIVER = {
  tag: 'python',
  path: 'orders/signals.py',
  text: '@receiver(post_save, sender=Order)\ndef reindex(instance, **kwargs): ...',
};

export function sharpen({ cwd }: Sandbox, learned: Proposal, { date, should_have, caught_by, text }: Gap): void {
  const { level, ...check } = SUPPLIED;
  const gap = { date, source: 'gap', ref: `${should_have} → ${caught_by}`, quote: text } as const;
  const page = formatScar({
    frontMatter: { level, severity: 'high', language: 'python', ...check, evidence: [...learned.evidence, gap] },
    title: 'A bulk update skips save signals',
    message: '`update()` never calls `save()`, so the receiver at {found} will not run for {MODEL}. Use `save_each()`.',
    examples: [
      ...learned.examples.map((example) => ({ ...example, tag: 'python', path: 'orders/jobs.py', given: [RECEIVER] })),
      { expect: 'good', tag: 'python', text: 'Product.objects.filter(stock=0).update(hidden=True)', given: [RECEIVER] },
    ],
  });
  writeFiles(cwd, { [learned.file]: page });
}
