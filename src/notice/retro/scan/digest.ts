import { MESSAGE_MARK } from '../../../hosts/adapter.js';
import { hostNamed } from '../../../hosts/hosts.js';
import { readTranscript } from '../../../hosts/transcripts/index.js';
import type { Entry, EntryOf, Transcript, TranscriptDamage } from '../../../hosts/transcripts/types.js';
import { safeQuote } from '../../../syntax/secrets.js';

import { commandOf, failureOf, nameOf, recoveryIn } from './calls.js';
import type { Dated, Digest, ErrorMoment, SessionDigest } from './moments.js';
import { type Reader, readPrompt } from './prompts.js';

/** A prompt this long is taken for a paste, and known again by its length and this much of its start. */
const PASTE_CHARS = 200;
/** In a turn's later replies, which do not answer the person, an admission counts only this near the start. */
const ASIDE_CHARS = 160;
/** A host names the hook that stopped a call this near the start of the result. */
const DENIAL_CHARS = 100;
/** Bounds on fields that a damaged transcript could make any length. */
const ID_CHARS = 200;
const PATH_CHARS = 1000;
/** A command that works later than this many calls after a failure is no answer to it. */
const RECOVERY_CALLS = 5;
/** Turning down a plan or a question is review, and no matter of permission. */
const REVIEW_TOOLS = new Set([
  'EnterPlanMode',
  'ExitPlanMode',
  'AskUserQuestion',
  'enter_plan_mode',
  'exit_plan_mode',
  'ask_user',
  'question',
  'plan_exit',
]);
const BY_HOOK = /\bhook\b|^Tool execution blocked/i;

/** Reads a transcript once. A subagent's work is left out: no person speaks in it. */
export function digestOf(transcript: Transcript, reader: Reader): Digest {
  const damage: TranscriptDamage = { badLines: 0 };
  const sessions = new Map<string, SessionReader>();
  const sharesFiles = hostNamed(transcript.host).transcripts?.sharesFiles;
  let title: string | undefined;
  for (const entry of readTranscript(transcript, damage, { brief: true })) {
    if (entry.kind === 'title') title = entry.text;
    if (entry.kind === 'title' || entry.agent) continue;
    const slot = sharesFiles ? entry.session : '';
    const session = sessions.get(slot) ?? new SessionReader(reader);
    sessions.set(slot, session);
    session.read(entry);
  }
  const named = title ? safeQuote(title, reader.quoteChars) : undefined;
  return { ...damage, sessions: [...sessions.values()].map((session) => session.finish(named)) };
}

class SessionReader {
  private readonly digest: SessionDigest = { id: '', moments: [], calls: [], end: 0, endsBadly: false };
  private readonly pastes = new Set<string>();
  private hasBegun = false;
  private lastPrompt: string | undefined;
  private reply: string | undefined;
  private afterInterrupt = false;
  private afterDenial = false;
  private hasAdmitted = false;
  private awaitsAnswer = false;
  private unmended: { error: ErrorMoment; callsLeft: number } | undefined;

  constructor(private readonly reader: Reader) {}

  read(entry: Entry): void {
    const { digest } = this;
    digest.id = entry.session;
    digest.cwd ??= entry.cwd;
    digest.end = Math.max(digest.end, entry.time);
    if (entry.kind === 'prompt') this.readPrompt(entry);
    else if (entry.kind === 'reply') this.readReply(entry);
    else if (entry.kind === 'call') this.readCall(entry);
    else if (entry.kind === 'interrupt') {
      digest.moments.push({ kind: 'interrupt', ...dated(entry) });
      this.afterInterrupt = true;
      digest.endsBadly = true;
    }
  }

  finish(title: string | undefined): SessionDigest {
    const { id, cwd, moments } = this.digest;
    // A task that was broken off and typed again in a new conversation is one attempt, and no habit.
    const last = this.afterInterrupt ? moments.findLast((moment) => moment.kind === 'prompt') : undefined;
    if (last) last.instructs = undefined;
    return { ...this.digest, id: safeQuote(id, ID_CHARS), cwd: cwd && safeQuote(cwd, PATH_CHARS), title };
  }

  private readPrompt(entry: EntryOf<'prompt'>): void {
    const { text, replaces } = entry;
    const { moments } = this.digest;
    const paste = text.length >= PASTE_CHARS ? `${text.length}${text.slice(0, PASTE_CHARS)}` : undefined;
    const prompt = readPrompt(this.reader, dated(entry), {
      text,
      previousReply: this.reply,
      afterInterrupt: this.afterInterrupt,
      afterDenial: this.afterDenial,
      isFirst: !this.hasBegun,
      repeatsPaste: paste !== undefined && !replaces && this.pastes.has(paste),
    });
    if (paste) this.pastes.add(paste);
    if (replaces) this.takeBack(keyOf(replaces));
    if (entry.via === 'command') prompt.viaCommand = true;
    moments.push(prompt);
    this.digest.endsBadly = prompt.correction !== undefined;
    this.lastPrompt = prompt.text;
    this.awaitsAnswer = true;
    this.afterInterrupt = false;
    this.afterDenial = false;
    this.hasAdmitted = false;
  }

  private takeBack(key: number): void {
    const { moments } = this.digest;
    const index = moments.findLastIndex((moment) => moment.key === key);
    if (index !== -1) moments.splice(index, 1);
  }

  private readReply(entry: EntryOf<'reply'>): void {
    const { signals, quoteChars } = this.reader;
    const isAnswer = this.awaitsAnswer;
    this.awaitsAnswer = false;
    this.reply = entry.text;
    this.hasBegun = true;
    this.digest.endsBadly = false;
    const admission = this.hasAdmitted
      ? undefined
      : signals.admissionIn(isAnswer ? entry.text : entry.text.slice(0, ASIDE_CHARS));
    if (!admission) return;
    this.hasAdmitted = true;
    // Taken from the reply again, because the sentence may have been cut inside a secret.
    const rest = entry.text.slice(Math.max(0, entry.text.indexOf(admission)));
    const text = safeQuote(rest, quoteChars).split('\n')[0] ?? '';
    this.digest.moments.push({ kind: 'admission', ...dated(entry), text, prompt: this.lastPrompt });
  }

  private readCall(call: EntryOf<'call'>): void {
    const { digest } = this;
    const { status } = call.result;
    digest.calls.push(keyOf(call.id), call.time);
    this.hasBegun = true;
    if (status === 'failed') this.readFailure(call);
    else if (status === 'refused' || status === 'denied') this.readDenial(call);
    else if (status !== 'cancelled') {
      digest.endsBadly = false;
      this.seekRecovery(call);
    }
  }

  private readFailure(call: EntryOf<'call'>): void {
    const failure = failureOf(call);
    if (!failure) return;
    const error: ErrorMoment = { kind: 'error', ...dated(call), ...failure };
    this.digest.moments.push(error);
    this.digest.endsBadly = true;
    if (error.misuse && error.shape) this.unmended = { error, callsLeft: RECOVERY_CALLS };
  }

  private readDenial(call: EntryOf<'call'>): void {
    if (REVIEW_TOOLS.has(call.tool)) return;
    const byPerson = call.result.status === 'refused';
    const reason = call.result.output.slice(0, DENIAL_CHARS);
    const { moments } = this.digest;
    if (!byPerson && (BY_HOOK.test(reason) || reason.includes(MESSAGE_MARK)))
      moments.push({ kind: 'guarded', ...dated(call) });
    else {
      moments.push({ kind: 'denial', ...dated(call), ...nameOf(call), byPerson });
      this.afterDenial ||= byPerson;
      this.digest.endsBadly = true;
    }
  }

  private seekRecovery(call: EntryOf<'call'>): void {
    const { unmended } = this;
    if (!unmended) return;
    if (call.result.status === 'ok' && commandOf(call)) unmended.error.recovery = recoveryIn(call, unmended.error);
    unmended.callsLeft--;
    if (unmended.error.recovery || unmended.callsLeft === 0) this.unmended = undefined;
  }
}

function dated({ id, time }: Entry): Dated {
  return { key: keyOf(id), time };
}

/** A 53-bit hash: a number takes a fraction of a string's memory. */
function keyOf(id: string): number {
  let low = 0;
  let high = 1;
  for (let at = 0; at < id.length; at++) {
    low = Math.imul(low ^ id.charCodeAt(at), 0x2c1b3c6d);
    low ^= low >>> 13;
    high = Math.imul(high + low, 0x297a2d39);
    high ^= high >>> 16;
  }
  return (low >>> 0) * 2 ** 21 + (high >>> 11);
}
