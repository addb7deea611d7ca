import type { ChangeEvent } from '../../engine/events.js';

/** The files in which a host or git is told to run the hook. */
const HOOK_FILES =
  /\/(?:\.claude\/settings[\w.]*\.json|\.codex\/(?:hooks\.json|config\.toml)|\.gemini\/settings\.json|\.(?:github|copilot)\/hooks\/[^/]+|\.cursor\/hooks\.json|\.?opencode\/plugins?\/[^/]+|(?:\.git\/hooks|\.husky|\.githooks)\/(?:pre-commit|commit-msg)|\.?lefthook[\w-]*\.ya?ml|\.pre-commit-config\.yaml|\.aider\.conf\.yml|\.git\/scars\/launcher\.cjs)$/i;

const SWITCHES =
  /"disableAllHooks"\s*:\s*true|\bSCARS"?\s*[:=]\s*["']?(?:off|0|false)|"SCARS_HOME"|"scars@[^"]*"\s*:\s*false|"hooksConfig"\s*:\s*\{[^}]*(?:"enabled"\s*:\s*false|"disabled")|^\s*hooks\s*=\s*false/gim;

/** `change.path` is absolute. Other settings in the same file are the agent's to change. */
export function settingsWeakening({ path, before, after }: ChangeEvent): string | undefined {
  if (!HOOK_FILES.test(path)) return undefined;
  const switches = (text: string | null | undefined): number => text?.match(SWITCHES)?.length ?? 0;
  if (switches(after) > switches(before)) return `${path} would switch the scars hook off.`;
  if (!before || !/scars/i.test(before)) return undefined;
  if (after === undefined)
    return `${path} holds the scars hook, and is changed in a way that cannot be checked beforehand.`;
  const asJson = parseJson(before) !== undefined;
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
  const { hooks, enabledPlugins } = (parseJson(text) ?? {}) as Record<string, object | undefined>;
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

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
