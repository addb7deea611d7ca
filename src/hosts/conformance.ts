// What every adapter must get right, as a plain function, so that any test runner can use it.
import { isDeepStrictEqual } from 'node:util';
import { messageOf, ScarsError } from '../errors.js';
import { isAbsolute } from '../syntax/paths.js';
import { type HookAnswer, type HookCall, type HookRequest, type HostAdapter, MESSAGE_MARK } from './adapter.js';
import { type Fields, fieldsOf } from './payload.js';

/** A payload that the host really sends, and the fields that it must decode to. */
export interface AdapterSample extends Partial<HookRequest> {
  payload: unknown;
  expected: { phase: HookCall['phase'] } & Fields;
}

/** What the host does on reading an answer. */
export interface HostReaction {
  /** `allow` is for an answer that skips the host's own permission check. */
  effect?: 'deny' | 'ask' | 'send-back' | 'allow';
  /** All the text that reaches the agent. */
  told?: string;
}

export interface AdapterSpec {
  /** At least a command and a file change that are about to happen, and one sample of each other phase that the host has. */
  samples: readonly AdapterSample[];
  /** Reads the printed JSON as the host would. Write it from the host's behaviour, and not from the adapter. */
  react(output: Fields, call: HookCall): HostReaction;
}

const REASON = `${MESSAGE_MARK} Use "pnpm" & not <npm>.\nSee C:\\notes.`;
const CONTEXT = `${MESSAGE_MARK} Prices are in cents.`;
const NOTICE = 'One scar is broken.';
const JUNK = [undefined, null, 7, 'text', [], [null], {}];

/** Each way in which `adapter` breaks the contract, in a sentence. Empty when it conforms. */
export function checkAdapter(adapter: HostAdapter, spec: AdapterSpec): string[] {
  const faults = spec.samples.flatMap((sample, index) => {
    const label = `Sample ${index + 1} (${sample.expected.phase})`;
    try {
      return [...sampleFaults(adapter, spec, sample)].map((fault) => `${label}: ${fault}.`);
    } catch (error) {
      return `${label}: it threw: ${messageOf(error)}`;
    }
  });
  return [...new Set([...coverageFaults(spec), ...faults])];
}

function* coverageFaults({ samples }: AdapterSpec): Generator<string> {
  const actions = samples.flatMap(({ expected }) => (expected.phase === 'before' ? expected.actions : []));
  const kinds = actions.map((action) => fieldsOf(action).kind);
  if (!kinds.includes('command')) yield 'No sample expects a command before it runs.';
  if (!['write', 'edit', 'patch'].some((kind) => kinds.includes(kind)))
    yield 'No sample expects a file change before it is made.';
}

const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

function* sampleFaults(
  adapter: HostAdapter,
  spec: AdapterSpec,
  { expected, ...sample }: AdapterSample,
): Generator<string> {
  const request = { env: {}, ...sample };
  const call = adapter.decode(request);
  if (!call) return yield 'it was ignored';
  for (const [key, value] of Object.entries(expected)) {
    const found = asJson(fieldsOf(call)[key]);
    if (!isDeepStrictEqual(found, asJson(value)))
      yield `"${key}" is ${JSON.stringify(found)}, and not ${JSON.stringify(value)}`;
  }
  if (!isAbsolute(call.cwd)) yield '"cwd" is not absolute';
  if (!call.session) yield '"session" is empty';
  if (call.phase === 'prompt' && takesEchoForUser(adapter, request, call.text))
    yield `a prompt that begins with ${MESSAGE_MARK} counts as typed`;
  yield* malformedFaults(adapter, request);
  yield* answerFaults(adapter, spec, call);
}

function takesEchoForUser(adapter: HostAdapter, request: HookRequest, text: string): boolean {
  const payload: unknown = JSON.parse(JSON.stringify(request.payload), (_, value) => (value === text ? REASON : value));
  const call = adapter.decode({ ...request, payload });
  return call?.phase === 'prompt' && call.text === REASON && call.typed;
}

/** `value` with each part of it, at every depth, swapped for each kind of junk. */
function damaged(value: unknown): unknown[] {
  const parts = Object.entries(fieldsOf(value));
  return [
    ...JUNK,
    ...parts.flatMap(([key, part]) => damaged(part).map((junk) => ({ ...fieldsOf(value), [key]: junk }))),
  ];
}

function* malformedFaults(adapter: HostAdapter, request: HookRequest): Generator<string> {
  for (const payload of damaged(request.payload)) {
    try {
      adapter.decode({ ...request, payload });
    } catch (error) {
      if (!(error instanceof ScarsError))
        return yield `a malformed payload threw something other than a ScarsError: ${messageOf(error)}`;
    }
  }
}

function* answerFaults(adapter: HostAdapter, spec: AdapterSpec, call: HookCall): Generator<string> {
  const react = (answer: HookAnswer): HostReaction => spec.react(fieldsOf(asJson(adapter.encode(answer, call))), call);
  if (adapter.encode({}, call) !== undefined) yield 'having nothing to say is not silence';
  adapter.encode({ notice: NOTICE }, undefined);

  for (const answer of [{ context: CONTEXT }, { notice: NOTICE }, { context: CONTEXT, notice: NOTICE }]) {
    const { effect, told } = react(answer);
    if (effect) yield `an answer without a decision has the effect "${effect}"`;
    if (answer.context && adapter.canTell(call) && !told?.includes(CONTEXT))
      yield 'canTell is true, and the context does not reach the agent';
  }

  if (call.phase === 'prompt') {
    const { effect, told } = react({ decision: { kind: 'deny', reason: REASON }, context: CONTEXT });
    if (effect !== 'deny' && adapter.canTell(call) && !told?.includes(CONTEXT))
      yield 'a denied prompt is neither dropped nor given its context';
  }

  for (const kind of decisionsAt(adapter, call)) {
    for (const rest of [{}, { context: CONTEXT, notice: NOTICE }]) {
      const { effect, told } = react({ decision: { kind, reason: REASON }, ...rest });
      if (effect !== kind) yield `the host does not obey "${kind}"`;
      else if (kind !== 'ask' && !told?.includes(REASON)) yield `the reason for "${kind}" does not reach the agent`;
    }
  }
}

function decisionsAt(adapter: HostAdapter, call: HookCall): NonNullable<HookAnswer['decision']>['kind'][] {
  if (call.phase === 'before') return adapter.canAsk(call) ? ['deny', 'ask'] : ['deny'];
  return call.phase === 'stop' ? ['send-back'] : [];
}
