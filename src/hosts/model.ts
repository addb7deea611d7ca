// Asks the user's own agent, through its command-line client and its login, for an answer in JSON.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { ScarsError } from '../errors.js';
import { realPath } from '../project/files.js';
import type { Environment } from '../project/home.js';
import { findProgram, launchWords } from '../project/programs.js';
import { join, toPosix } from '../syntax/paths.js';
import { maskSecrets, safeQuote } from '../syntax/secrets.js';
import { HOSTS, type HostNameWith } from './hosts.js';
import type { ModelCall, ModelClient } from './model-client.js';

export type ModelHost = HostNameWith<{ model: object }>;
export const MODEL_HOSTS = HOSTS.filter(({ model }) => model).map(({ name }) => name as ModelHost);

export interface Question<Schema> {
  /** Our own words. */
  instructions: string;
  /** The material. Secrets in it are masked before it is sent. */
  input: string;
  /** What the model itself answered before. It follows unmasked: the model has seen no secret, so any in it is made up. */
  lastAnswer?: unknown;
  /** A `strictObject` with no optional key: Codex takes no other. */
  schema: Schema;
}

/** It resolves to undefined when the answer does not fit the schema, and throws a `ScarsError` when the client fails. */
export type Model = <Schema extends v.GenericSchema>(
  question: Question<Schema>,
) => Promise<v.InferOutput<Schema> | undefined>;

/** A model that reasons at length takes minutes. A client that takes longer is stuck, as at a login prompt. */
const WAIT_MS = 300_000;
/** Far more than any answer, with the progress that a client prints before it. */
const MOST_OUTPUT_BYTES = 2 ** 25;
/** How much of a client's error is shown. */
const COMPLAINT_CHARS = 400;

export function installedModels(env: Environment): ModelHost[] {
  return HOSTS.filter(({ model }) => model && findProgram(model.program, env)).map(({ name }) => name as ModelHost);
}

/** It throws a `ScarsError` when the host's client is not installed. */
export function openModel(host: ModelHost, env: Environment): Model {
  const client = HOSTS.find(({ name }) => name === host)?.model;
  if (!client) throw new ScarsError(`"${host}" cannot be asked as a model.`, `Choose ${MODEL_HOSTS.join(' or ')}.`);
  const file = findProgram(client.program, env);
  if (!file)
    throw new ScarsError(
      `--model ${host} needs \`${client.program}\`, which is not on PATH.`,
      'Install it and log in.',
    );
  return async ({ instructions, input, lastAnswer, schema }) => {
    // In an empty folder, no repository's settings or instructions reach the client.
    const folder = realPath(fs.mkdtempSync(join(toPosix(env.TMPDIR || os.tmpdir()), 'scars-model-')));
    const { $schema: _, ...form } = toJsonSchema(schema);
    try {
      const run = runner(client, file, folder, env);
      const own = lastAnswer ? `\n\n# Your last answer\n\n${JSON.stringify(lastAnswer)}` : '';
      const answer = await client.ask({ folder, instructions, input: maskSecrets(input) + own, schema: form, run });
      const parsed = v.safeParse(schema, answer);
      return parsed.success ? parsed.output : undefined;
    } finally {
      fs.rmSync(folder, { recursive: true, force: true });
    }
  };
}

function runner(client: ModelClient, file: string, cwd: string, env: Environment): ModelCall['run'] {
  const [program = file, ...leading] = launchWords(file);
  const options = {
    cwd,
    env: { ...env, SCARS: 'off' },
    timeout: WAIT_MS,
    maxBuffer: MOST_OUTPUT_BYTES,
    windowsHide: true,
  };
  return (args, stdin = '') =>
    new Promise((resolve, reject) => {
      const child = execFile(program, [...leading, ...args], options, (error, stdout, stderr) => {
        if (!error) return resolve(stdout);
        const said = client.complaintIn(stdout) || stderr.trim().slice(-COMPLAINT_CHARS) || `exit ${error.code}`;
        const cause = error.killed ? `no answer in ${WAIT_MS / 60_000} minutes` : safeQuote(said, COMPLAINT_CHARS);
        const advice = `Check that \`${client.program}\` is up to date and logged in.`;
        reject(new ScarsError(`${client.program} failed: ${cause}`, advice));
      });
      child.stdin?.on('error', () => {}).end(stdin);
    });
}
