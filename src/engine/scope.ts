import type { Condition, Scar, Trigger } from '../scar/types.js';
import type { Invocation } from '../syntax/shell/script.js';
import type { AgentEvent } from './events.js';
import type { World } from './world.js';

/** One place where a trigger matched, before conditions and exceptions. */
export interface Hit {
  /** The matched text, the command, or the sentence. */
  code: string;
  path?: string;
  /** The whole of the line on which the match begins. */
  context?: string;
  line?: number;
  endLine?: number;
  /** Metavariables and named groups, for conditions and the message. */
  values?: Record<string, string>;
  /** The program run that matched: conditions ask about its folder and about what precedes it. */
  invocation?: Invocation;
  /** A sentence to add to the scar's message. */
  detail?: string;
  /** Takes the place of the scar's message. */
  message?: string;
  /** Too weak to act on: the user is told and the agent is not. */
  mention?: boolean;
}

export interface Scope {
  scar: Scar;
  event: AgentEvent;
  world: World;
}

export interface TriggerKind<Kind extends Trigger> {
  /** Whether the event is an opportunity: an action of the sort that the trigger is about, fired or not. */
  covers(trigger: Kind, scope: Scope): boolean;
  /** Called only for a covered event. Undefined means unknown. */
  find(trigger: Kind, scope: Scope): Hit[] | undefined;
}

/** Undefined means unknown. A condition may add to `hit.values` and `hit.detail`. */
export type ConditionKind<Kind extends Condition> = (condition: Kind, hit: Hit, scope: Scope) => boolean | undefined;
