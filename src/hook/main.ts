// `scars hook HOST [EVENT]`. It always exits 0 and leaves stderr empty: some hosts take anything else for a denial.

import { parsedLanguages } from '../engine/kinds.js';
import { ScarsError } from '../errors.js';
import { ADAPTERS } from '../hosts/adapters.js';
import { describeSize, LIMITS } from '../limits.js';
import { keepScarsInMemory } from '../project/scars.js';
import { keepListsWith, type ListKeeper } from '../project/sources.js';
import { forgetTimeouts } from '../syntax/regex/pattern.js';
import { normalizeText } from '../syntax/text.js';
import { loadOnlyLanguages } from '../syntax/tree/parser.js';
import { answerFailure, answerRequest, type Timing } from './answer.js';
import type { HookRun } from './run.js';
import { readInput, writeLine } from './stdio.js';

/** `payload` is given when standard input has been read already. */
export async function main(host: string, event?: string, payload?: Buffer): Promise<void> {
  const onRun = (run: HookRun): void =>
    loadOnlyLanguages(() => run.guards.flatMap(({ scars }) => scars.flatMap(parsedLanguages)));
  const answer = await respond(host, event, () => payload ?? readInput(), { startedAt: 0, onRun });
  if (answer) writeLine(answer);
}

/** For the resident, whose modules live through many calls. */
export function stayResident(keeper: ListKeeper): void {
  keepScarsInMemory();
  keepListsWith(keeper);
}

export function respondAgain(
  host: string,
  event: string | undefined,
  payload: Buffer,
  startedAt: number,
): Promise<string> {
  forgetTimeouts();
  return respond(host, event, () => payload, { startedAt });
}

/** One line for the host, or nothing. */
async function respond(host: string, event: string | undefined, read: () => Buffer, timing: Timing): Promise<string> {
  const adapter = Object.hasOwn(ADAPTERS, host) ? ADAPTERS[host] : undefined;
  if (!adapter) {
    // Exit 2 would block every tool call.
    const hosts = Object.keys(ADAPTERS).join(', ');
    return asLine({ systemMessage: `[scars] "${host}" is not a host, so nothing is checked. Choose from: ${hosts}.` });
  }
  const request = { event, env: process.env, cwd: process.env.PWD };
  try {
    request.cwd = process.cwd();
  } catch {
    // The agent has removed its own folder; the payload still names one.
  }
  try {
    return asLine(await answerRequest(adapter, { ...request, payload: parsePayload(read()) }, timing));
  } catch (error) {
    return asLine(answerFailure(adapter, request, error));
  }
}

/** In ASCII, which passes unchanged through a shell with any code page. */
function asLine(answer: object | undefined): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return answer ? JSON.stringify(answer).replace(/[^ -~]/g, escaped) : '';
}

function parsePayload(bytes: Buffer): unknown {
  if (bytes.length > LIMITS.payloadBytes)
    throw new ScarsError(`The payload is larger than the limit of ${describeSize(LIMITS.payloadBytes)}.`);
  try {
    return JSON.parse(normalizeText(bytes.toString('utf8')));
  } catch {
    throw new ScarsError('The payload on standard input is not JSON.');
  }
}
