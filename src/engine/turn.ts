import type { Scar } from '../scar/types.js';
import { type Step, stepsOf } from './conversation.js';
import type { AgentEvent, ChangeEvent } from './events.js';
import { combine, type Judgement, judge } from './judge.js';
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
  #held: AgentEvent[] = [];

  /** `facts` answers what the conversation itself cannot. */
  constructor(scars: readonly Scar[], facts: World) {
    this.#scars = scars;
    this.#world = { changed: () => [...this.#edited], ...facts, steps: () => this.#steps };
  }

  /** Judges an event. With `happened` false (it was denied or refused) it is not remembered. */
  play(event: AgentEvent, happened = true): Judgement {
    const judgement = judgeEdit(dueNow(this.#scars, event), event, this.#world);
    if (!happened) return judgement;
    this.#steps.push(...stepsOf(event, this.#world));
    if (event.kind === 'change') this.#hold(event);
    else if (event.kind !== 'reply') this.#held.push(event);
    return judgement;
  }

  endTurn(): Judgement {
    const waiting = this.#scars.filter((scar) => scar.when === 'stop');
    const events = [...this.#changes.values(), ...this.#held];
    this.#changes.clear();
    this.#held = [];
    return combine(waiting.length === 0 ? [] : events.map((event) => judge(waiting, event, this.#world)));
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
