import type { Condition, Content, Scar, Trigger } from '../scar/types.js';
import type { Invocation, Script } from '../syntax/shell/script.js';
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
  /** All that runs with it, when that is more than the command line shows. */
  script?: Script;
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
  /** The scars that are judged together with this one. */
  peers?: readonly Scar[];
  /** Given only by `explainScar`. It takes a sentence on why the trigger passes the event over, or cannot tell. */
  note?: (why: string) => void;
}

/**
 * What a trigger or condition needs that takes work to come by, so that the work is done only for a scar that has one:
 * the turn's last `reply`, the runs and edits of the `conversation`, its `reads`, its other `tools`, or a `baseline` of
 * the files, which shows what programs have written.
 */
export type Need = 'reply' | 'conversation' | 'reads' | 'tools' | 'baseline';

/** All that the rest of scars knows of a kind of trigger. */
export interface TriggerKind<Kind extends Trigger> {
  /** The events that it can cover. */
  events: readonly AgentEvent['kind'][];
  /** What a finding is about: a file's `content`, an action on a `file`, any other `call`, or the words of a turn. */
  about: 'content' | 'file' | 'call' | 'prompt' | 'reply';
  /** For a pattern that is sought in files, the side of the change on which its matches lie. */
  side: 'before' | 'after' | undefined;
  /** The part of a commit that it can judge. */
  inCommits: 'files' | 'message' | undefined;
  needs: readonly Need[];
  /** What it fires on, in words that can follow "It fires on". */
  describe(trigger: Kind): string;
  /** The pattern that it seeks in files. A `code` one needs a parser. */
  contentOf(trigger: Kind): Content | undefined;
  /** Whether one of its `events` is an opportunity: an action of the sort that the trigger is about, fired or not. */
  covers(trigger: Kind, scope: Scope): boolean;
  /** Called only for a covered event. Undefined means unknown. */
  find(trigger: Kind, scope: Scope): Hit[] | undefined;
}

/** All that the rest of scars knows of a kind of condition. */
export interface ConditionKind<Kind extends Condition> {
  /** It asks about the file that the trigger fired on, so a trigger that judges no file cannot use it. */
  isAboutFile: boolean;
  needs: readonly Need[];
  /** What is so when it holds, in words that can follow "whether". */
  describe(condition: Kind): string;
  /** The languages in which it parses files of its own choosing. */
  parses(condition: Kind): readonly string[];
  /** Undefined means unknown. It may add to `hit.values` and `hit.detail`. `isException` is true under `unless`. */
  holds(condition: Kind, hit: Hit, scope: Scope, isException: boolean): boolean | undefined;
}
