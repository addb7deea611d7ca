import type { AgentEvent } from '../../engine/events.js';
import type { ScriptFinding } from '../../engine/world.js';

export interface ScriptContext {
  /** The project's root, absolute. */
  root: string;
}

/** Nothing or `false` passes. `true` fires with the scar's own message, and a string with that message instead. */
export type ScriptResult = boolean | string | ScriptFinding | null | undefined;

/** The default export of a `script` scar's module. */
export type ScarScript = (
  event: AgentEvent,
  context: ScriptContext,
) => ScriptResult | ScriptResult[] | Promise<ScriptResult | ScriptResult[]>;

export interface ScriptRequest {
  file: string;
  event: AgentEvent;
  context: ScriptContext;
}

export type ScriptReply = { findings: ScriptFinding[] } | { error: string };
