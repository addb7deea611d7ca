import type { ChangeEvent } from '../../engine/events.js';
import { HOST_HOOKS } from '../../hosts/hooks.js';
import { tryJson } from '../../hosts/payload.js';

/** The files in which git is told to run scars. Each matches the end of a path, as the hosts' own do. */
const GIT_HOOK_FILES = [
  /(?:\.git\/hooks|\.husky|\.githooks)\/(?:pre-commit|commit-msg)/,
  /\.?lefthook[\w-]*\.ya?ml/,
  /\.pre-commit-config\.yaml/,
  /\.git\/scars\/launcher\.cjs/,
];

/** The variables of scars itself, which several hosts let their settings set. */
const OWN_OFF_SWITCHES = [/\bSCARS"?\s*[:=]\s*["']?(?:off|0|false)/, /"SCARS_HOME"/];

const anyOf = (patterns: readonly RegExp[]): string => `(?:${patterns.map(({ source }) => source).join('|')})`;

function isHookFile(path: string): boolean {
  const files = [...HOST_HOOKS.flatMap(({ settingsFiles }) => settingsFiles), ...GIT_HOOK_FILES];
  return new RegExp(`/${anyOf(files)}$`, 'i').test(path);
}

/** Every host's switches count in every file, because hosts read one another's settings. */
function countOffSwitches(text: string | null | undefined): number {
  const switches = [...HOST_HOOKS.flatMap(({ offSwitches }) => offSwitches), ...OWN_OFF_SWITCHES];
  return text?.match(new RegExp(anyOf(switches), 'gim'))?.length ?? 0;
}

/** `change.path` is absolute. Other settings in the same file are the agent's to change. */
export function settingsWeakening({ path, before, after }: ChangeEvent): string | undefined {
  if (!isHookFile(path)) return undefined;
  if (countOffSwitches(after) > countOffSwitches(before)) return `${path} would switch the scars hook off.`;
  if (!before || !/scars/i.test(before)) return undefined;
  if (after === undefined)
    return `${path} holds the scars hook, and is changed in a way that cannot be checked beforehand.`;
  const asJson = tryJson(before) !== undefined;
  const kept = new Set(registrations(after ?? '', asJson));
  return registrations(before, asJson).every((entry) => kept.has(entry))
    ? undefined
    : `${path} would lose or alter the scars hook.`;
}

/** Each mention of scars, with what decides whether it runs. JSON that no longer parses has none. */
function registrations(text: string, asJson: boolean): string[] {
  if (!asJson)
    return text
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => /scars/i.test(line));
  const { hooks, enabledPlugins } = (tryJson(text) ?? {}) as Record<string, object | undefined>;
  const handlers = Object.entries(hooks ?? {}).flatMap(([event, groups]) =>
    [groups]
      .flat()
      .flatMap((group: { matcher?: string; hooks?: unknown } | null) =>
        [group?.hooks ?? group].flat().map((handler) => [event, group?.matcher, handler]),
      ),
  );
  return [...handlers, ...Object.entries(enabledPlugins ?? {})].map(canonical).filter((entry) => /scars/i.test(entry));
}

function canonical(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    item && typeof item === 'object' && !Array.isArray(item) ? Object.entries(item).sort() : item,
  );
}
