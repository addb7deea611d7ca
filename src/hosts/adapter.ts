import type { Action } from '../engine/actions.js';
import type { Environment } from '../project/home.js';

interface Envelope {
  /** The host's own name for the event. */
  event: string;
  session: string;
  /** Set inside a subagent. */
  agent?: string;
  /** Absolute. */
  cwd: string;
  model?: string;
  /** The host that really sent the call, when it runs another host's hooks. */
  sender?: string;
  /** The host's transcript of this conversation, where every call names it. */
  transcriptFile?: string;
}

export interface ToolCall {
  /** The host's own name for the tool. */
  tool: string;
  callId?: string;
  actions: Action[];
}

export interface ToolOutcome {
  /** For a command, whether it exited 0; undefined when the host does not say. */
  ok: boolean | undefined;
  output: string;
  /** The command is still running. */
  background?: boolean;
  /** How long it ran, without any wait for the user's permission. */
  ms?: number;
}

/** One call of the hook, in no host's terms. */
export type HookCall = Envelope &
  (
    | { phase: 'start'; source: 'startup' | 'resume' | 'compact' | 'subagent' }
    /** `typed` is false for text that a machine put in the user's place. */
    | { phase: 'prompt'; text: string; typed: boolean }
    | ({ phase: 'before' } & ToolCall)
    | ({ phase: 'after' } & ToolCall & ToolOutcome)
    /**
     * `transcript` is the file for `lastReply`, when the payload lacks the reply. `helped` says whether a subagent is
     * still at work, where the host tells.
     */
    | { phase: 'stop'; helped?: boolean; reply?: string; transcript?: string }
  );

export type HookCallAt<Phase extends HookCall['phase']> = Extract<HookCall, { phase: Phase }>;

/** What scars has to say. There is no way to say "allow": that would skip the user's own permission prompt. */
export interface HookAnswer {
  /**
   * `deny` and `ask` come before a tool call, and `send-back` at the end of a turn. `deny` may also answer a prompt:
   * a host that cannot drop one sends only the context.
   */
  decision?: { kind: 'deny' | 'ask' | 'send-back'; reason: string };
  /** For the agent. It stops nothing. */
  context?: string;
  /** For the user. */
  notice?: string;
}

export interface HookRequest {
  /** The parsed JSON from standard input. */
  payload: unknown;
  /** The argument after the host's name, for hosts whose payload does not name the event. */
  event?: string;
  env: Environment;
  /** The folder that the hook was started in, for a payload that names none. */
  cwd?: string;
}

/** An agent host's wire protocol. Both directions are pure functions. */
export interface HostAdapter {
  readonly name: string;
  /** The tools with which the agent puts a question to the user. */
  readonly questionTools?: readonly string[];
  /** Undefined for an event that scars has no use for. It throws a `ScarsError` on a malformed payload. */
  decode(request: HookRequest): HookCall | undefined;
  /** Whether the host can put this call to the user. Where it cannot, an `ask` is denied with "ask the user". */
  canAsk(call: HookCallAt<'before'>): boolean;
  /** Whether `context` in the answer to this call reaches the agent. Where it does not, it waits for a call where it does. */
  canTell(call: HookCall): boolean;
  /** Whether the answer to this call can hold a `notice`. Where it cannot, problems wait for a later call. By default it can. */
  canNotify?(call: HookCall): boolean;
  /**
   * The agent's last message, from the end of the host's transcript, of which the first line may be cut.
   * Undefined while the host has not yet written that far: it is then asked again, for up to a second.
   */
  lastReply?(transcriptTail: string, call?: HookCall): string | undefined;
  /** The JSON to print, or undefined for silence. `call` is missing when `request` could not be read. */
  encode(answer: HookAnswer, call: HookCall | undefined, request?: HookRequest): object | undefined;
}

/** Begins everything that scars tells an agent, so that its own words are known when a host echoes them. */
export const MESSAGE_MARK = '[scars]';
