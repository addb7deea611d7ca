// Whether the project's linter already fails on what a scar catches.
import type { Scar, Trigger } from '../../scar/types.js';
import { basename } from '../../syntax/paths.js';
import { escapeRegex } from '../../syntax/text.js';
import { readToml, tomlStrings, tomlValue } from '../../syntax/toml.js';
import type { ProjectToday } from './today.js';

type Linter = keyof typeof LINTERS;

const errorIn = (rule: string): RegExp =>
  new RegExp(
    `(?:^|[\\s{,])["']?${escapeRegex(rule)}["']?\\s*:\\s*[[{]?\\s*(?:"level"\\s*:\\s*)?(?:["']?error\\b|2\\b)`,
    'm',
  );

const LINTERS = {
  ESLint: {
    files: /^(?:\.eslintrc(?:\.\w+)?|eslint\.config\.\w+|\.oxlintrc\.json)$/,
    enables: (text: string, rule: string) => errorIn(rule).test(text),
  },
  Biome: { files: /^biome\.jsonc?$/, enables: (text: string, rule: string) => errorIn(rule).test(text) },
  Ruff: {
    files: /^(?:\.?ruff\.toml|pyproject\.toml)$/,
    enables(text: string, rule: string) {
      const config = readToml(text);
      // Older files have the lists at the top, and newer ones under `lint`.
      const top = tomlValue(config, 'tool', 'ruff') ?? config;
      const lists = (key: string): string[] =>
        [top, tomlValue(top, 'lint')].flatMap((table) =>
          [key, `extend-${key}`].flatMap((name) => tomlStrings(tomlValue(table, name))),
        );
      const names = (code: string): boolean =>
        code === 'ALL' || (rule.startsWith(code) && /^\d*$/.test(rule.slice(code.length)));
      return lists('select').some(names) && !lists('ignore').some(names);
    },
  },
  Clippy: {
    files: /^Cargo\.toml$/,
    enables(text: string, rule: string) {
      const manifest = readToml(text);
      const setting =
        tomlValue(manifest, 'lints', 'clippy', rule) ?? tomlValue(manifest, 'workspace', 'lints', 'clippy', rule);
      const level = tomlValue(setting, 'level') ?? setting;
      return level === 'deny' || level === 'forbid';
    },
  },
};

/**
 * Each linter's rule for what a scar catches. `pattern` is tried on the scar's own, stripped of metavariables and
 * escapes.
 */
const RULES: [pattern: RegExp, languages: RegExp, rules: Partial<Record<Linter, string>>][] = [
  [/^console(?:\.\w*)?(?:\(|$)/, /script|tsx|^$/, { ESLint: 'no-console', Biome: 'noConsole' }],
  [/^debugger;?$/, /script|tsx|^$/, { ESLint: 'no-debugger', Biome: 'noDebugger' }],
  [/^eval\(/, /script|tsx/, { ESLint: 'no-eval', Biome: 'noGlobalEval' }],
  [/^alert\(/, /script|tsx/, { ESLint: 'no-alert', Biome: 'noAlert' }],
  [/^var(?:=|$)/, /script|tsx/, { ESLint: 'no-var', Biome: 'noVar' }],
  [/^(?:as|:)?any$/, /typescript|tsx/, { ESLint: '@typescript-eslint/no-explicit-any', Biome: 'noExplicitAny' }],
  [/^@ts-ignore$/, /script|tsx|^$/, { ESLint: '@typescript-eslint/ban-ts-comment', Biome: 'noTsIgnore' }],
  [/^print\(/, /python/, { Ruff: 'T201' }],
  [/^(?:breakpoint|pdb\.set_trace)\(/, /python/, { Ruff: 'T100' }],
  [/^eval\(/, /python/, { Ruff: 'S307' }],
  [/^except:/, /python/, { Ruff: 'E722' }],
  [/^yaml\.load\(/, /python/, { Ruff: 'S506' }],
  [/^(?:datetime\.)+now\(\)$/, /python/, { Ruff: 'DTZ005' }],
  [/^(?:datetime\.)+utcnow\(/, /python/, { Ruff: 'DTZ003' }],
  [/^\.unwrap\(/, /rust/, { Clippy: 'unwrap_used' }],
  [/^dbg!/, /rust/, { Clippy: 'dbg_macro' }],
];

export function whyLinted(scar: Scar, { files, world }: ProjectToday): string | undefined {
  const configs = files.filter((path) => path === basename(path));
  const coverOf = (trigger: Trigger): string | undefined => {
    const [, , rules = {}] =
      RULES.find(([pattern, languages]) => pattern.test(essenceOf(trigger)) && languages.test(scar.languages.join())) ??
      [];
    for (const [linter, rule] of Object.entries(rules) as [Linter, string][]) {
      const isOn = (path: string): boolean =>
        LINTERS[linter].enables((world.read?.(path) ?? '').replace(/^\s*(?:#|\/\/).*$/gm, ''), rule);
      const file = configs.find((path) => LINTERS[linter].files.test(path) && isOn(path));
      if (file) return `${linter}'s ${rule}, in ${file}`;
    }
    return undefined;
  };
  const covers = scar.triggers.map(coverOf);
  return covers.length > 0 && covers.every(Boolean)
    ? `The linter covers it now: ${[...new Set(covers)].join('; ')}.`
    : undefined;
}

function essenceOf(trigger: Trigger): string {
  if (trigger.kind === 'text') return trigger.pattern.source.replace(/\\b|\\s[*+]?|\\|\s/g, '');
  const pattern = trigger.kind === 'code' ? trigger.query.rule.pattern : undefined;
  return typeof pattern === 'string' ? pattern.replace(/\$+[A-Z_0-9]*|\s/g, '') : '';
}
