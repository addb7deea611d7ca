import type { Action } from '../../engine/actions.js';
import type { AgentEvent, FileText } from '../../engine/events.js';
import { eventsOf, relativeEvent, resultOf } from '../../engine/events-of.js';
import type { Judgement } from '../../engine/judge.js';
import { judgesEvent, needs } from '../../engine/kinds.js';
import { ownFileAt, type Writing, writingOf } from '../../engine/shell/own-files.js';
import { Playback } from '../../engine/turn.js';
import type { World } from '../../engine/world.js';
import { ScarsError } from '../../errors.js';
import { ADAPTERS } from '../../hosts/adapters.js';
import { isInAgentFolder } from '../../hosts/hooks.js';
import { withAnswers } from '../../hosts/questions.js';
import type { CallResult, Entry, EntryOf, Transcript } from '../../hosts/transcripts/types.js';
import { dirname, isAbsolute, resolve, within } from '../../syntax/paths.js';
import type { Outside } from '../../syntax/shell/outside.js';
import { tryParseShell } from '../../syntax/shell/parse.js';
import { normalizeText } from '../../syntax/text.js';
import type { Checkout } from './checkouts.js';
import type { Ledger } from './ledger.js';

const RAN: readonly CallResult['status'][] = ['ok', 'failed', 'unknown'];

interface Played {
  entry: Entry;
  counts: boolean;
}

/** One conversation's entries, as the events that the hook would have been sent. */
export class SessionReplay {
  readonly #transcript: Pick<Transcript, 'host' | 'subagent'>;
  readonly #root: string;
  readonly #checkoutOf: (place: string) => Checkout;
  readonly #ledger: Ledger;
  readonly #playback: Playback;
  /** Reading what each command did is slow, and most scars never ask. */
  readonly #needsResults: boolean;
  /** What the conversation itself has shown of each file, by absolute path. */
  readonly #texts = new Map<string, FileText>();
  readonly #writings: Writing[] = [];
  #latest: Played | undefined;
  #reply: (Played & { text: string }) | undefined;
  #hasPartialEdit = false;

  constructor(
    transcript: Pick<Transcript, 'host' | 'subagent'>,
    facts: World,
    checkoutOf: (place: string) => Checkout,
    ledger: Ledger,
  ) {
    this.#transcript = transcript;
    this.#root = facts.root;
    this.#checkoutOf = checkoutOf;
    this.#ledger = ledger;
    this.#needsResults = ledger.scars.some((scar) => needs(scar, 'conversation') || judgesEvent(scar, 'result'));
    this.#playback = new Playback(ledger.scars, {
      ...facts,
      isInAgentFolder,
      branch: (folder) => this.#branchIn(folder),
    });
  }

  play(entry: Entry, counts: boolean): void {
    const isMidTurn = entry.kind === 'prompt' && (entry.via === 'mid-turn' || entry.via === 'refusal');
    if (entry.kind === 'call' || entry.kind === 'interrupt') this.#reply = undefined;
    if (!entry.agent && (entry.kind === 'notice' || (entry.kind === 'prompt' && !isMidTurn))) this.endTurn();
    if (entry.kind === 'title') return;
    const played = { entry, counts };
    this.#latest = played;
    if (entry.kind === 'call') this.#playCall(entry, played);
    else if (entry.agent || this.#transcript.subagent) return;
    else if (entry.kind === 'prompt') this.#playEvent({ kind: 'prompt', text: entry.text }, true, played);
    else if (entry.kind === 'reply') this.#reply = { ...played, text: entry.text };
  }

  endTurn(): void {
    if (this.#reply) this.#playEvent({ kind: 'reply', text: this.#reply.text }, true, this.#reply);
    if (this.#latest) this.#record(this.#playback.endTurn(), this.#latest, this.#hasPartialEdit);
    this.#reply = undefined;
    this.#hasPartialEdit = false;
  }

  #playCall({ actions, result, cwd = this.#root }: EntryOf<'call'>, played: Played): void {
    const { status, output, background, original } = result;
    const happened = RAN.includes(status);
    for (const action of withAnswers(ADAPTERS[this.#transcript.host], actions, output)) {
      // A command that fails may have done part of its work; a tool that fails has done none.
      if (status === 'failed' && action.kind !== 'command') continue;
      if (original !== undefined && 'path' in action)
        this.#texts.set(resolve(cwd, action.path), original && normalizeText(original));
      const events = this.#eventsOf(action, cwd);
      for (const event of events) this.#playEvent(event, happened, played);
      const [command] = events;
      if (command?.kind !== 'command' || !happened || !this.#needsResults) continue;
      const ok = status === 'unknown' ? undefined : status === 'ok';
      this.#record(this.#playback.play(resultOf(command, { ok, output, background })), played);
    }
  }

  #eventsOf(action: Action, cwd: string): AgentEvent[] {
    const read = (path: string): FileText => this.#texts.get(path);
    const outside: Outside = {
      ownFile: (path) => ownFileAt(path, this.#writings, read),
      isPath: (name, folder) => typeof read(resolve(folder, name)) === 'string' || undefined,
    };
    try {
      return eventsOf(action, cwd, { read, list: () => undefined, outside });
    } catch (error) {
      // A command past the limits, which the hook would have let through.
      if (error instanceof ScarsError) return [];
      throw error;
    }
  }

  #playEvent(event: AgentEvent, happened: boolean, played: Played): void {
    const partial = event.kind === 'change' && event.partial === true;
    const judgement = this.#playback.play(this.#local(event), happened);
    const findings = judgement.findings.filter(({ invocation }) => !invocation || !this.#isBeside(invocation.cwd));
    if (this.#concerns(event, played)) this.#record({ ...judgement, findings }, played, partial);
    if (event.kind !== 'change' || !happened) return;
    this.#hasPartialEdit ||= partial;
    if (!partial) this.#writings.push(...writingOf(event));
    this.#texts.set(event.path, partial ? undefined : event.after);
    if (event.from) this.#texts.set(event.from, null);
  }

  /** A package's scars judge what happens in its folder. */
  #concerns(event: AgentEvent, { entry }: Played): boolean {
    if ('path' in event) return true;
    if (event.kind !== 'command') return !this.#isBeside(entry.cwd);
    if (!this.#isBeside(event.cwd)) return true;
    return (
      tryParseShell(event.command, event.cwd, event.shell)?.invocations.some(
        ({ cwd }) => cwd && !this.#isBeside(cwd),
      ) === true
    );
  }

  #isBeside(folder: string | undefined): boolean {
    return this.#checkoutOf(folder ?? this.#root).beside === true;
  }

  /** A session may move from one worktree to another. */
  #local(event: AgentEvent): AgentEvent {
    const checkout = 'path' in event && isAbsolute(event.path) ? this.#checkoutOf(dirname(event.path)) : undefined;
    return relativeEvent(checkout?.own ? checkout.root : this.#root, event);
  }

  /** Hosts record the branch of the session's own folder. */
  #branchIn(folder: string): string | null | undefined {
    const { cwd = this.#root, branch } = this.#latest?.entry ?? {};
    const [here, there] = [this.#checkoutOf(cwd), this.#checkoutOf(folder)];
    const isSame = here.own ? here.root === there.root : within(this.#root, folder) !== undefined;
    if (!isSame || !branch) return undefined;
    return branch === 'HEAD' ? null : branch;
  }

  #record(judgement: Judgement, { entry, counts }: Played, partial = false): void {
    if (!counts || judgement.covered.length + judgement.problems.length === 0) return;
    const { session: ref, time, model } = entry;
    this.#ledger.record(judgement, { source: 'transcript', ref, time, host: this.#transcript.host, model }, partial);
  }
}
