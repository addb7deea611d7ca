// The settings that a command line gives git: by `-c`, through the environment, and by an earlier `git config`.
import { callOf, hasOption } from '../options.js';
import { ask } from '../outside.js';
import { type Invocation, sliceWord, type Word } from '../script.js';
import type { Trace } from '../state.js';

export interface GitSetting {
  /** As written. */
  key: string;
  value: string;
  /** For one that `git config` stored in a repository: the folder where it ran. */
  folder?: string;
}

/** Each git command of a line looks through those before it, so only the latest are kept. */
const MOST_SETTINGS = 64;
const ONLY_ASKS = ['get', 'get-all', 'get-regexp', 'get-urlmatch', 'list', 'rename-section', 'remove-section', 'file'];

/** Weakest first. An alias hands its own settings on. */
export function settingsOf(invocation: Invocation, trace: Trace): GitSetting[] {
  const { env, via, cwd } = invocation;
  const count = Math.min(Number(env.GIT_CONFIG_COUNT?.value) || 0, MOST_SETTINGS);
  const numbered = Array.from({ length: count }, (_, at) =>
    setting(env[`GIT_CONFIG_KEY_${at}`], env[`GIT_CONFIG_VALUE_${at}`]),
  );
  const quoted = [...(env.GIT_CONFIG_PARAMETERS?.value.matchAll(/'([^'=]+)(?:=|'=')([^']*)'/g) ?? [])];
  return [
    ...trace.gitSettings.filter(({ folder }) => folder === undefined || folder === cwd),
    ...numbered.flat(),
    ...quoted.map(([, key = '', value = '']) => ({ key, value })),
    ...[...via.filter(({ program }) => program === 'git'), invocation].flatMap(fromOptions),
  ];
}

function fromOptions(invocation: Invocation): GitSetting[] {
  // A subcommand's own `-c` has a long name too.
  return callOf(invocation).options.flatMap(({ names, value: pair }) => {
    const at = pair?.value.indexOf('=') ?? -1;
    if (!pair || at === -1 || !/^(?:c|config-env)$/.test(names.join())) return [];
    const value = sliceWord(pair, at + 1);
    const key = pair.value.slice(0, at);
    return { key, value: names[0] === 'c' ? value.value : (invocation.env[value.value]?.value ?? `$${value.value}`) };
  });
}

function setting(key: Word | undefined, value: Word | undefined): GitSetting[] {
  return key?.known && value ? [{ key: key.value, value: value.value }] : [];
}

export function lastValue(settings: readonly GitSetting[], key: string): string | undefined {
  return settings.findLast((one) => one.key.toLowerCase() === key.toLowerCase())?.value;
}

/** Follows `git config`, and returns what it sets. */
export function storeSetting(invocation: Invocation, trace: Trace): GitSetting[] {
  const call = callOf(invocation);
  const { cwd } = invocation;
  const verb = /^(?:set|unset|get|list)$/.exec(call.operands[1]?.value ?? '')?.[0];
  const [key, value] = call.operands.slice(verb ? 2 : 1);
  if (!key || verb === 'get' || verb === 'list' || hasOption(call, ...ONLY_ASKS)) return [];
  const isUnset = verb === 'unset' || hasOption(call, 'unset', 'unset-all');
  if (!isUnset && !value) return [];
  const name = key.value.toLowerCase();
  trace.gitSettings = trace.gitSettings.filter((one) => one.key.toLowerCase() !== name).slice(-MOST_SETTINGS);
  const stored = isUnset ? [] : setting(key, value);
  if (name === 'core.hookspath' && value && mayHoldHooks(value, cwd, trace)) return stored;
  const folder = hasOption(call, 'global', 'system') ? undefined : (cwd ?? '');
  trace.gitSettings.push(...stored.map((one) => ({ ...one, folder })));
  return stored;
}

/** Pointing git at a folder of hooks is how they are installed, and a commit that follows skips nothing. */
function mayHoldHooks({ value, known }: Word, cwd: string | undefined, trace: Trace): boolean {
  if (/^(?:|nul|\/dev\/null)$/i.test(value)) return false;
  const isMade = trace.invocations.some(({ program, args }) => program === 'mkdir' && args.includes(value));
  return !known || isMade || cwd === undefined || value.startsWith('~') || ask(trace, 'isPath', value, cwd) !== false;
}
