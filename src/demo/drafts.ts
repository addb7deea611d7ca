// The part of the user's agent: it drafts a scar from the fix, is refuted, mends the draft and proposes it.
import { learn } from '../learn/index.js';
import type { DraftProof } from '../learn/proof/index.js';
import type { Proposal } from '../learn/proposals/proposal.js';
import { propose, tryDrafts } from '../learn/try.js';
import type { Gap } from '../notice/gaps/log.js';
import type { FrontMatter } from '../scar/schema.js';
import { formatScar } from '../scar/write.js';
import { join } from '../syntax/paths.js';
import { type Sandbox, writeFiles } from './sandbox.js';

const DRAFT_FILE = 'bulk-update-skips-signals.md';

/** Too broad: the fixed code has a filter too. */
export const FIRST_PATTERN = '$MODEL.objects.filter($$$)';

/** No diff shows that the harm depends on a receiver in another file. It takes a reader to see that. */
export const MENDED_KEYS = {
  level: 'block',
  language: 'python',
  match: { code: '$MODEL.objects.filter($$$).update($$$)' },
  if: { found: { code: 'receiver(post_save, sender=$MODEL)' } },
} as const;

export const MESSAGE =
  '`update()` never calls `save()`, so the receiver at {found} will not run for {MODEL}. Use `save_each()`.';

const RECEIVER = {
  tag: 'python',
  path: 'orders/signals.py',
  text: '@receiver(post_save, sender=Order)\ndef reindex(instance, **kwargs): ...',
};

export async function draftFromFix(
  sandbox: Sandbox,
  gap: Gap,
): Promise<{ proofs: DraftProof[]; proposals: Proposal[] }> {
  const { cwd, env, base } = sandbox;
  const options = { cwd, env, drafts: [join(base, DRAFT_FILE)], commit: 'HEAD' };
  const proofs: DraftProof[] = [];
  for (const keys of [{ language: 'python', match: { code: FIRST_PATTERN } }, MENDED_KEYS]) {
    writeFiles(base, {
      [DRAFT_FILE]: draftWith({
        ...keys,
        evidence: { date: gap.date, source: 'gap', ref: `${gap.should_have} → ${gap.caught_by}`, quote: gap.text },
      }),
    });
    proofs.push(...(await tryDrafts(options)).drafts);
  }
  const { proposals } = await propose(options);
  await learn({ cwd, env, apply: proposals.map(({ n }) => n) });
  return { proofs, proposals };
}

function draftWith(frontMatter: FrontMatter): string {
  const example = (expect: 'bad' | 'good', text: string) => ({ expect, tag: 'python', text, given: [RECEIVER] });
  return formatScar({
    frontMatter: { ...frontMatter, severity: 'high' },
    title: 'A bulk update skips save signals',
    message: MESSAGE,
    examples: [
      example('bad', 'Order.objects.filter(paid=False).update(status="held")'),
      example('good', 'Order.objects.get(id=1).save()'),
    ],
  });
}
