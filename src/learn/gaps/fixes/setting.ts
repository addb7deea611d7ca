// Turns on the rule that the project's own linter or type checker has for a cause.

import type { Tool } from '../../../notice/gaps/causes.js';
import type { Project } from '../../../project/project.js';
import { readProjectFile } from '../../../project/tree.js';
import { updateUserFile } from '../../../project/user-files.js';
import { appendItem, nodeAt, parseSettings, replaceNode } from '../../../syntax/jsonc.js';
import { join } from '../../../syntax/paths.js';
import { escapeRegex } from '../../../syntax/text.js';
import { readToml, tomlValue } from '../../../syntax/toml.js';
import type { FixFinder, GapFix, Surroundings } from './fix.js';

interface Settings {
  file: RegExp;
  /** Its name under `tool` in pyproject.toml, which several tools share. */
  section?: string;
  /** Whether the file turns the rule on without naming it. */
  implies?: (text: string, rule: string) => boolean;
  /** Where the rule goes in a JSON file, and its value. */
  json?: (rule: string) => [path: string[], value: unknown];
}

const TOOLS: Record<Tool, Settings> = {
  tsconfig: {
    file: /^tsconfig\.json$/,
    implies: (text, rule) => /^(?:strictNullChecks|noImplicitAny)$/.test(rule) && /"strict"\s*:\s*true/.test(text),
    json: (rule) => [['compilerOptions', rule], true],
  },
  eslint: {
    file: /^(?:eslint\.config\.\w+|\.eslintrc(?:\.\w+)?)$/,
    // A plugin's rule needs the plugin, which a line of JSON cannot install.
    json: (rule) => [rule.includes('/') ? [] : ['rules', rule], 'error'],
  },
  biome: { file: /^biome\.jsonc?$/, json: (rule) => [['linter', 'rules', ...rule.split('/')], 'error'] },
  ruff: {
    file: /^(?:\.?ruff|pyproject)\.toml$/,
    section: 'ruff',
    implies: (text, rule) => new RegExp(`["'](?:ALL|${rule.replace(/\d+$/, '')})["']`).test(text),
  },
  mypy: {
    file: /^(?:\.?mypy\.ini|pyproject\.toml)$/,
    section: 'mypy',
    implies: (text) => /^strict *= *true/im.test(text),
  },
  golangci: { file: /^\.golangci\.\w+$/ },
};

export const tightenSetting: FixFinder = ({ known }, surroundings) =>
  Object.entries(known?.rules ?? {})
    .map(([tool, rule]) => fixFor(TOOLS[tool as Tool], rule, surroundings))
    .find(Boolean);

function fixFor(tool: Settings, rule: string, { project, files }: Surroundings): GapFix | undefined {
  const read = (path: string): string => readProjectFile(project, path) ?? '';
  const hasSection = (path: string): boolean =>
    Boolean(tool.section && tomlValue(readToml(read(path)), 'tool', tool.section));
  const file = files.find((path) => tool.file.test(path) && (path !== 'pyproject.toml' || hasSection(path)));
  if (!file) return undefined;
  const named = new RegExp(
    `\\b${escapeRegex(rule.replace(/^.*\//, ''))}\\b(?!["']?\\s*[:=]\\s*(?:false|["']off))`,
    'i',
  );
  const live = read(file).replace(/^[ \t]*(?:\/\/|#).*$/gm, '');
  if (named.test(live) || tool.implies?.(live, rule)) return undefined;
  const [path = [], value] = (/\.jsonc?$/.test(file) && tool.json?.(rule)) || [];
  return {
    kind: 'setting',
    text: `Turn on \`${rule}\` in ${file}, and mend what it then reports.`,
    ...(path.length > 0 && { apply: async () => saveSetting(project, file, path, value) }),
  };
}

function saveSetting(project: Project, file: string, path: readonly string[], value: unknown): string {
  updateUserFile(project, join(project.root, file), (text) => {
    parseSettings(file, text ?? '');
    return withValue(text ?? '', path, value);
  });
  return file;
}

function withValue(text: string, path: readonly string[], value: unknown): string {
  const present = nodeAt(text, path);
  if (present) return replaceNode(text, present, JSON.stringify(value));
  const [above, key = ''] = [path.slice(0, -1), path.at(-1)];
  const parent = nodeAt(text, above);
  return parent?.type === 'object' ? appendItem(text, parent, value, key) : withValue(text, above, { [key]: value });
}
