import type { ChangeEvent } from '../../engine/events.js';
import { HOST_HOOKS } from '../../hosts/hooks.js';
import { tryJson } from '../../hosts/payload.js';
import { RESIDENTS_FOLDER } from '../../setup/resident/folder.js';
import { escapeRegex } from '../../syntax/text.js';
import { readToml } from '../../syntax/toml.js';

/** The files in which git is told to run scars, written as a host's `settingsFiles` are. */
const GIT_HOOK_FILES = [
  '.git/hooks/pre-commit',
  '.git/hooks/commit-msg',
  '.husky/pre-commit',
  '.husky/commit-msg',
  '.githooks/pre-commit',
  '.githooks/commit-msg',
  'lefthook*.y*ml',
  '.lefthook*.y*ml',
  '.pre-commit-config.yaml',
  '.git/scars/launcher.cjs',
];

function isHookFile(path: string): boolean {
  const lowered = path.toLowerCase();
  const endsIn = (ending: string): boolean => {
    const parts = `/${ending}`.split('*');
    // Most paths fail the first test, which spares the hook compiling a regex.
    return (
      parts.every((part) => lowered.includes(part)) &&
      new RegExp(`${parts.map(escapeRegex).join('[^/]*')}$`).test(lowered)
    );
  };
  return GIT_HOOK_FILES.some(endsIn) || HOST_HOOKS.some(({ settingsFiles }) => settingsFiles.some(endsIn));
}

/** Every host's switches count in every file, because hosts read one another's settings. */
function countOffSwitches(path: string, text: string | null | undefined): number {
  if (!text) return 0;
  const settings = /\.toml$/i.test(path) ? JSON.stringify(readToml(text)) : text;
  const ownVariables = [/\bSCARS"?\s*[:=]\s*["']?(?:off|0|false)/, /"SCARS_HOME"/];
  const switches = [...HOST_HOOKS.flatMap((host) => host.offSwitches()), ...ownVariables];
  return settings.match(new RegExp(switches.map(({ source }) => source).join('|'), 'gim'))?.length ?? 0;
}

/** `change.path` is absolute. Other settings in the same file are the agent's to change. */
export function settingsWeakening({ path, before, after }: ChangeEvent): string | undefined {
  if (path.includes(`/${RESIDENTS_FOLDER}/`) && after !== null) return `${path} would run in place of the scars hook.`;
  if (!isHookFile(path)) return undefined;
  if (countOffSwitches(path, after) > countOffSwitches(path, before)) return `${path} would switch the scars hook off.`;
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
