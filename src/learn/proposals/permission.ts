import { claudeCode } from '../../hosts/claude-code/index.js';
import { tryReadInside } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import { updateUserFile } from '../../project/user-files.js';
import { appendItem, nodeAt, parseSettings, settingsError } from '../../syntax/jsonc.js';
import { join } from '../../syntax/paths.js';

/** The rule comes from one person's conversations, so it goes in their settings and not the team's. */
export function permissionFile(project: Project, personal: boolean): string {
  return personal
    ? join(claudeCode.home(project.env), 'settings.json')
    : join(project.root, '.claude/settings.local.json');
}

/** Whether any of Claude Code's settings files has the rule, in whichever list. */
export function hasPermission(project: Project, rule: string): boolean {
  const files = [
    permissionFile(project, true),
    permissionFile(project, false),
    join(project.root, '.claude/settings.json'),
  ];
  const spellings = [rule, rule.replace(/:\*\)$/, ' *)')].map((each) => JSON.stringify(each));
  return files
    .map((file) => tryReadInside(project, file))
    .some((text) => spellings.some((spelling) => text?.includes(spelling)));
}

/** It throws a `ScarsError`, and leaves the file as it is, when the settings cannot be read. */
export function addPermission(project: Project, file: string, list: string, rule: string): void {
  updateUserFile(project, file, (text) => {
    if (!text?.trim()) return `${JSON.stringify({ permissions: { [list]: [rule] } }, null, 2)}\n`;
    const root = parseSettings(file, text);
    const permissions = nodeAt(text, ['permissions']);
    if (!permissions) return appendItem(text, root, { [list]: [rule] }, 'permissions');
    if (permissions.type !== 'object')
      throw settingsError(file, text, permissions.offset, 'has "permissions" that is no object');
    const rules = nodeAt(text, ['permissions', list]);
    if (!rules) return appendItem(text, permissions, [rule], list);
    if (rules.type !== 'array') throw settingsError(file, text, rules.offset, `has "${list}" that is no list`);
    return rules.children?.some(({ value }) => value === rule) ? text : appendItem(text, rules, rule);
  });
}
