// `levels` in the config: this project's level for a scar of a pack. Only the lines of that key are ever rewritten.
import { isMap, isScalar, parseDocument, Scalar, YAMLMap } from 'yaml';
import { updateConfig } from '../project/config-file.js';
import { parseConfig } from '../project/config-schema.js';
import type { Project } from '../project/project.js';
import { LEVELS, type Level, type Scar } from '../scar/types.js';

/** The key, and the lines below it that are indented, close a flow map, or lie between such lines. */
const SECTION = /^["']?levels["']?[ \t]*:.*\n(?:(?:(?:#.*)?\n)*[ \t}].*\n)*/im;

/** Switching off notes the level that the project had chosen, in a comment. */
export function setLocalLevel(project: Project, scar: Scar, level: Level): boolean {
  if (scar.level === level) return false;
  return editLevels(project, (levels) => {
    const entry = entryOf(levels, scar.id);
    const value = isScalar(entry?.value) ? entry.value : new Scalar<unknown>(level);
    if (level === 'off' && entry) value.comment = `${value.comment ?? ''} (was ${scar.level})`;
    value.value = level;
    if (!entry) levels.add({ key: new Scalar(scar.id), value });
  });
}

/** Undoes `setLocalLevel` to `off`. A scar that its own pack has switched off gets a level here. */
export function restoreLocalLevel(project: Project, scar: Scar): boolean {
  if (scar.level !== 'off') return false;
  if ((scar.packLevel ?? 'off') === 'off') return setLocalLevel(project, scar, scar.disabledFrom ?? 'warn');
  return editLevels(project, (levels) => {
    const { key, value } = entryOf(levels, scar.id) ?? {};
    const was = isScalar(value) && LEVELS.find((level) => value.comment?.endsWith(` (was ${level})`));
    if (was) Object.assign(value, { value: was, comment: value.comment?.replace(/ \(was \w+\)$/, '') || undefined });
    else levels.delete(key);
  });
}

export function forgetLevels(project: Project, ids: readonly string[]): void {
  if (ids.length === 0) return;
  updateConfig(project, (yaml) => {
    const named = ids.filter((id) => Object.hasOwn(parseConfig(yaml, '').config?.levels ?? {}, id.toLowerCase()));
    return named.length === 0
      ? yaml
      : withLevels(yaml, (levels) => named.map((id) => levels.delete(entryOf(levels, id)?.key)));
  });
}

function editLevels(project: Project, change: (levels: YAMLMap) => void): boolean {
  return updateConfig(project, (yaml) => withLevels(yaml, change));
}

function withLevels(yaml: string, change: (levels: YAMLMap) => void): string {
  const section = SECTION.exec(yaml);
  const document = parseDocument(section?.[0] ?? 'levels:\n');
  const [pair] = (document.contents as YAMLMap).items;
  const levels = isMap(pair?.value) ? pair.value : new YAMLMap();
  Object.assign(pair ?? {}, { value: levels });
  change(levels);
  if (levels.items.some(({ value }) => isScalar(value) && value.comment)) levels.flow = false;
  const written = levels.items.length === 0 ? '' : document.toString({ lineWidth: 0 });
  return section ? yaml.replace(SECTION, () => written) : yaml + written;
}

function entryOf(levels: YAMLMap, id: string): YAMLMap['items'][number] | undefined {
  return levels.items.find(({ key }) => String(key).toLowerCase() === id.toLowerCase());
}
