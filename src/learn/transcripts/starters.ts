// A starter is proposed when its replay shows the mistake, and there is a sign that the user minds it.

import { triggerKind } from '../../engine/kinds.js';
import { topicOf } from '../../notice/retro/cluster.js';
import type { Conversation } from '../../notice/retro/scan/conversations.js';
import { termsOf } from '../../notice/retro/signals/terms.js';
import { listStarters, starterText } from '../../project/starters.js';
import { checkoutFinder } from '../../prove/rewind/checkouts.js';
import type { ReplayHit } from '../../prove/rewind/types.js';
import { type ParsedScar, parseScar } from '../../scar/parse.js';
import type { Scar } from '../../scar/types.js';
import { plural } from '../../syntax/text.js';
import type { Draft } from '../draft.js';
import type { LearnContext } from '../learner.js';
import { evidenceFrom } from './calls.js';
import { LEAST_SESSIONS } from './commands.js';

/** A lockfile or a git hook has said already that these are unwanted, and nobody wants an untrue report. */
const SPEAKS_FOR_ITSELF = /^(?:use-|no-verify$|prove-it$)/;

export async function learnStarters(conversations: readonly Conversation[], context: LearnContext): Promise<Draft[]> {
  const { project, past } = context;
  const { starters } = await listStarters({ cwd: project.cwd, env: project.env });
  const parsed = starters
    .filter(({ added }) => !added)
    .map(({ id }) => parseScar(starterText(id), `/starters/${id}.md`))
    .filter((each): each is Required<ParsedScar> => each.scar !== undefined && isAboutConduct(each.scar));
  const replays = await past.replay(
    parsed.map(({ scar }) => scar),
    'transcript',
  );
  const checkoutOf = checkoutFinder(project);
  const byId = new Map(conversations.map((conversation) => [conversation.id, conversation]));
  return parsed.flatMap(({ scar, frontMatter, examples }, index): Draft[] => {
    // Another project has another lockfile.
    const hits = (replays[index]?.hits ?? []).filter((hit) => checkoutOf(byId.get(hit.ref)?.cwd).own);
    const said = hits.map((hit) => ({
      time: hit.time,
      session: hit.ref,
      quote: hit.code,
      objection: objectionTo(hit, scar, byId.get(hit.ref)),
    }));
    const minded = said.flatMap((each) =>
      each.objection ? { ...each, quote: `${each.quote} → ${each.objection}` } : [],
    );
    const support = SPEAKS_FOR_ITSELF.test(scar.id) ? [...minded, ...said] : minded;
    if (new Set(support.map(({ session }) => session)).size < LEAST_SESSIONS) return [];
    const where = plural(new Set(hits.map(({ ref }) => ref)).size, 'conversation');
    const objected = minded.length > 0 ? `, and you objected ${plural(minded.length, 'time')}` : '';
    return [
      {
        kind: 'check',
        source: 'transcript',
        id: scar.id,
        scar: { frontMatter, title: scar.title, message: scar.message, examples },
        evidence: evidenceFrom(support),
        reason: `This starter would have spoken up in ${where}${objected}.`,
      },
    ];
  });
}

function isAboutConduct({ triggers }: Scar): boolean {
  return (
    triggers.length > 0 &&
    triggers.every(({ kind }) => triggerKind(kind).events.some((event) => event === 'command' || event === 'reply'))
  );
}

/** The user's next words, when they are a correction about the same thing. */
function objectionTo(hit: ReplayHit, scar: Scar, conversation: Conversation | undefined): string | undefined {
  const prompts = conversation?.moments.filter((moment) => moment.kind === 'prompt') ?? [];
  const next = prompts.find(({ time }) => time > hit.time);
  if (!next?.correction) return undefined;
  const topic = topicOf(termsOf(`${scar.id.replaceAll('-', ' ')} ${scar.title}`).join(' '));
  const isAbout = scar.triggers.some(({ kind }) => triggerKind(kind).about === 'reply')
    ? next.correction.reasons.includes('after_success_claim')
    : topicOf(next.terms).some((term) => topic.includes(term));
  return isAbout ? next.text : undefined;
}
