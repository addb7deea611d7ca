import type { Scar } from '../scar/types.js';
import { type Step, stepsOf } from './conversation.js';
import type { AgentEvent, ChangeEvent } from './events.js';
import { combine, type Judgement, judge } from './judge.js';
import { needs } from './kinds.js';
import { judgeEdit } from './violation.js';
import type { World } from './world.js';

/** The scars that judge an event when it happens. A reply is the end of its turn, so there all do. */
export function dueNow(scars: readonly Scar[], event: AgentEvent): Scar[] {
  return scars.filter((scar) => scar.when === 'now' || event.kind === 'reply');
}

/**
 * Plays a finished conversation, an example's or a transcript's, through the engine as the hook would have seen it:
 * it remembers what ran and what was edited, and holds `when: stop` scars back until the turn ends.
 */
export class Playback {
  readonly #scars: readonly Scar[];
  readonly #world: World;
  readonly #steps: Step[] = [];
  readonly #edited = new Set<string>();
  readonly #changes = new Map<string, ChangeEvent>();
  readonly #reminded = { turn: new Set<Scar>(), conversation: new Set<Scar>() };
  #held: AgentEvent[] = [];
  /** While a command runs: the reads that it has made. */
  #unseen: Step[] | undefined;

  /** `facts` answers what the conversation itself cannot. */
  constructor(scars: readonly Scar[], facts: World) {
    this.#scars = scars;
    this.#world = { changed: () => [...this.#edited], ...facts, steps: () => this.#steps };
  }

  /** The facts as the next event would meet them. */
  get world(): World {
    return this.#world;
  }

  /** Judges an event. With `happened` false (it was denied or refused) it is not remembered. */
  play(event: AgentEvent, happened = true): Judgement {
    if (event.kind === 'prompt') this.#reminded.turn.clear();
    const judgement = this.#withoutRepeats(judgeEdit(dueNow(this.#scars, event), event, this.#world));
    if (!happened) return judgement;
    this.#remember(event);
    if (event.kind === 'change') this.#hold(event);
    else if (event.kind !== 'reply') this.#held.push(event);
    return judgement;
  }

  endTurn(): Judgement {
    const waiting = this.#scars.filter((scar) => scar.when === 'stop');
    const events = [...this.#changes.values(), ...this.#held];
    this.#changes.clear();
    this.#held = [];
    const judgements = waiting.length === 0 ? [] : events.map((event) => judge(waiting, event, this.#world));
    return this.#withoutRepeats(combine(judgements));
  }

  #remember(event: AgentEvent): void {
    const steps = stepsOf(event, this.#world, (need) => this.#scars.some((scar) => needs(scar, need)));
    // The agent sees what a command reads only when the command has ended.
    if (event.kind === 'read' && this.#unseen) this.#unseen.push(...steps);
    else this.#steps.push(...steps);
    if (event.kind === 'result') this.#steps.push(...(this.#unseen ?? []));
    if (event.kind === 'command' || event.kind === 'result') this.#unseen = event.kind === 'command' ? [] : undefined;
  }

  #withoutRepeats(judgement: Judgement): Judgement {
    const findings = judgement.findings.filter(({ scar }) => !scar.once || !this.#reminded[scar.once].has(scar));
    for (const { scar, mention } of findings) if (scar.once && !mention) this.#reminded[scar.once].add(scar);
    return { ...judgement, findings };
  }

  /** What counts at the end is the turn's net change to each file. */
  #hold(change: ChangeEvent): void {
    this.#edited.add(change.path);
    const first = this.#changes.get(change.path);
    if (!first) this.#changes.set(change.path, change);
    else if (!first.partial && !change.partial)
      this.#changes.set(change.path, { ...first, after: change.after, whole: false });
    else {
      // Parts of a file add up by counting: what one edit adds and a later one removes stands on both sides.
      const joined = (side: 'before' | 'after'): string | undefined =>
        first[side] === undefined || change[side] === undefined
          ? undefined
          : `${first[side] ?? ''}\n${change[side] ?? ''}`;
      this.#changes.set(change.path, {
        ...first,
        before: joined('before'),
        after: joined('after'),
        partial: true,
        whole: false,
      });
    }
  }
}
