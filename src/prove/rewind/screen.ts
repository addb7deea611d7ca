// Searching is nearly all of a replay's cost, and a commit changes little of a file. So a change is first judged on
// the declarations that it touched, and whole only by the scars that find something there.

import { isGenerated } from '../../engine/coverage.js';
import type { ChangeEvent } from '../../engine/events.js';
import { emptyJudgement, type Judgement, judge } from '../../engine/judge.js';
import { contentOf } from '../../engine/kinds.js';
import type { World } from '../../engine/world.js';
import type { Content, Scar } from '../../scar/types.js';
import type { CodeQuery } from '../../syntax/tree/query.js';
import { excerptOf } from './excerpt.js';
import { spanOf } from './span.js';

interface Probe {
  scar: Scar;
  /** The scar without its conditions, which ask about whole files. */
  bare: Scar;
  /** Empty for a scar of regexes. */
  queries: CodeQuery[];
}

/** A rule that names one of these may look from one declaration to another. */
const RULE_LOOKS_FAR =
  /program|module|source_file|class|impl|trait|interface|namespace|describe|suite|declaration_list|mod_item|nthChild/;
/** An import holds no declarations, so only a step sideways leads from it to one. */
const STEPS_TO_IMPORT = /^(?=.*import)(?=.*"(?:follows|precedes)")/;
/** A regex that can cross any number of lines may look as far. */
const REGEX_LOOKS_FAR = /\[\^(?![^\]]*\\[ns])|(?<!\[\^[^\]]*)\\n|\[[^\]]*\\S|\\[WD]|\\s\||\|\\s/;

const probes = new WeakMap<Scar, Probe | undefined>();

/** As `judge`. Every finding comes from the whole change: a part of it only rules scars out. */
export function judgeScreened(scars: readonly Scar[], change: ChangeEvent, world: World): Judgement {
  const { path, before, after } = change;
  const isReadable = before !== undefined && after !== undefined && !path.endsWith('.ipynb');
  if (!isReadable || isGenerated(change, world)) return judge(scars, change, world);
  const [onCode, onText]: [Probe[], Probe[]] = [[], []];
  const queries: CodeQuery[] = [];
  for (const scar of scars) {
    const probe = probeOf(scar);
    if (!probe) continue;
    (probe.queries.length > 0 ? onCode : onText).push(probe);
    queries.push(...probe.queries);
  }
  const span = spanOf(change);
  const cleared = [
    ...(span === change ? [] : silentOn(span, onText, world)),
    ...(onCode.length > 0 ? silentOn(excerptOf(change, span, queries), onCode, world) : []),
  ];
  const rest = scars.filter((scar) => !cleared.includes(scar));
  const judgement = rest.length > 0 ? judge(rest, change, world) : emptyJudgement();
  return { ...judgement, covered: [...cleared, ...judgement.covered] };
}

function silentOn(part: ChangeEvent | undefined, asked: readonly Probe[], world: World): Scar[] {
  if (!part) return [];
  const { findings, covered, problems } = judge(
    asked.map(({ bare }) => bare),
    part,
    world,
  );
  if (problems.length > 0) return [];
  const isSilent = ({ bare }: Probe): boolean => covered.includes(bare) && !findings.some(({ scar }) => scar === bare);
  return asked.filter(isSilent).map(({ scar }) => scar);
}

function probeOf(scar: Scar): Probe | undefined {
  if (!probes.has(scar)) {
    const contents = scar.triggers.map(contentOf);
    const queries = contents.flatMap((content) => (content?.kind === 'code' ? content.query : []));
    const fits = contents.every(staysNear) && (queries.length === 0 || queries.length === contents.length);
    const triggers = scar.triggers.map((trigger) => ({ ...trigger, if: [], unless: [] }));
    probes.set(scar, fits ? { scar, bare: { ...scar, triggers, if: [], unless: [] }, queries } : undefined);
  }
  return probes.get(scar);
}

function staysNear(content: Content | undefined): boolean {
  if (!content) return false;
  if (content.kind === 'text')
    return (
      !content.requires &&
      !content.skip &&
      !content.pattern.flags.includes('s') &&
      !REGEX_LOOKS_FAR.test(content.pattern.source)
    );
  const { rule, utils, constraints, contexts } = content.query;
  const written = JSON.stringify([rule, utils, constraints]);
  return !contexts && !RULE_LOOKS_FAR.test(written) && !STEPS_TO_IMPORT.test(written);
}
