import type { Action } from '../../engine/actions.js';
import { toPosix } from '../../syntax/paths.js';
import { fingerprint } from '../../syntax/text.js';
import { stringOf, timeOf } from './json.js';
import { typedText } from './typed.js';
import type { CallResult, Entry, EntryContext, EntryOf, Happening, Transcript } from './types.js';

type PromptDetails = Pick<EntryOf<'prompt'>, 'via' | 'replaces'>;

/** Enough to tell apart two records of one moment, without reading all of a long one. */
const ID_CHARS = 400;

export function contentId(content: string): string {
  return fingerprint(content.slice(0, ID_CHARS));
}

/** Collects a reader's entries: it remembers where and when the conversation is, and joins each tool call to its result. */
export class Recorder {
  readonly setting: EntryContext;
  private ready: Entry[] = [];
  private readonly running = new Map<string, EntryOf<'call'>>();

  constructor(transcript: Transcript, session: string) {
    this.setting = { time: Math.floor(transcript.modified), session, cwd: transcript.cwd };
  }

  /** Takes a record's time, session, folder and so on for the entries that follow. What it does not say stays as it was. */
  move(to: Partial<Record<keyof EntryContext, unknown>>): void {
    const { setting } = this;
    setting.time = timeOf(to.time) ?? setting.time;
    setting.session = stringOf(to.session) ?? setting.session;
    setting.branch = stringOf(to.branch) ?? setting.branch;
    setting.model = stringOf(to.model) ?? setting.model;
    if (typeof to.cwd === 'string' && to.cwd !== '' && to.cwd !== setting.cwd) setting.cwd = toPosix(to.cwd);
  }

  add(id: string, happening: Happening): void {
    if (happening.kind === 'interrupt') this.endAll('cancelled');
    this.ready.push(this.entry(id, happening));
  }

  /** A message in the user's place: a prompt if a person wrote any of it, and otherwise a notice. */
  message(id: string, message: string, details: PromptDetails = {}): void {
    const text = this.setting.agent ? undefined : typedText(message);
    const beginsTurn = details.via === undefined || details.via === 'command';
    if (beginsTurn && text) this.endAll('unknown');
    if (text) this.add(id, { kind: 'prompt', text, ...details });
    else if (beginsTurn) this.add(id, { kind: 'notice' });
  }

  reply(id: string, text: string): void {
    if (/\S/.test(text)) this.add(id, { kind: 'reply', text });
  }

  /** `callId` finds the call again in this file. Some hosts count them from 1, so `id` must come from elsewhere. */
  begin(id: string, callId: string, tool: string, actions: Action[]): void {
    const result: CallResult = { status: 'unknown', output: '' };
    this.running.set(callId, this.entry(id, { kind: 'call', tool, actions, result }) as EntryOf<'call'>);
  }

  /** A call that is recorded together with its result. */
  whole(id: string, tool: string, actions: Action[], result: CallResult): void {
    this.add(id, { kind: 'call', tool, actions, result });
  }

  call(callId: string): EntryOf<'call'> | undefined {
    return this.running.get(callId);
  }

  /** A result whose call is not in the file is dropped. */
  end(callId: string, result: CallResult): void {
    const call = this.running.get(callId);
    if (!call) return;
    this.running.delete(callId);
    call.result = result;
    this.ready.push(call);
  }

  /** Forgets a call that other records describe better. */
  drop(callId: string): void {
    this.running.delete(callId);
  }

  /** An id for a host that gives none: a copy of the record has the same time and content. */
  idOf(content: string): string {
    return `${this.setting.time}:${contentId(content)}`;
  }

  /** Feeds `records` to `read`, and yields the entries that each completes. */
  *play<Item>(records: Iterable<Item>, read: (record: Item) => void, finish?: () => void): Generator<Entry> {
    for (const record of records) {
      read(record);
      if (this.ready.length > 0) yield* this.take();
    }
    finish?.();
    this.endAll('unknown');
    yield* this.take();
  }

  private take(): Entry[] {
    const { ready } = this;
    this.ready = [];
    return ready;
  }

  private endAll(status: CallResult['status']): void {
    for (const [callId, { result }] of this.running)
      this.end(callId, result.background ? result : { status, output: '' });
  }

  private entry(id: string, happening: Happening): Entry {
    const { time, session, cwd, branch, model, agent } = this.setting;
    return Object.assign({ id, time, session, cwd, branch, model, agent }, happening);
  }
}
