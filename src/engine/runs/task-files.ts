// Each reader turns one task of a task file into a command line, with its dependencies as calls of the same runner.
import { readToml, tomlStrings, tomlValue } from '../../syntax/toml.js';

/** `extra` is added to the end of the script, as what follows `--` is. */
export function packageScript(text: string, name: string, extra = ''): string | undefined {
  let scripts: Record<string, unknown>;
  try {
    scripts = { ...JSON.parse(text).scripts };
  } catch {
    return undefined;
  }
  // npm-run-all takes patterns such as `lint:*`.
  if (name.endsWith('*')) {
    const names = Object.keys(scripts).filter((key) => key.startsWith(name.replace(/\*{1,2}$/, '')));
    return chain(names.map((key) => `npm run ${key}`));
  }
  if (typeof scripts[name] !== 'string') return undefined;
  return chain(
    [scripts[`pre${name}`], `${scripts[name]} ${extra}`.trimEnd(), scripts[`post${name}`]].filter(
      (line) => typeof line === 'string',
    ),
  );
}

/** `settings` are lines of `NAME=value`, which override the file's own. `onlySure` leaves out those under `ifdef` and its like. */
export function makeRecipe(text: string, name: string, settings = '', onlySure = false): string | undefined {
  const variables = new Map([['MAKE', 'make']]);
  for (const [, key = '', value = ''] of `${text}\n${settings}`.matchAll(/^(?:export )?(\w+) *[:?]?= *(.*)$/gm))
    variables.set(key, value);
  const fill = (line: string): string =>
    line.replace(/\$\$|\$[({](\w+)[)}]/g, (_, key?: string) => (key ? (variables.get(key) ?? `\${${key}}`) : '$'));
  const rules = rulesOf(text, /^([^\s:=#.][^:=#]*)::?(?!=)([^#]*)/);
  const target = name || variables.get('DEFAULT_GOAL') || rules[0]?.head.split(' ')[0];
  const own = rules.filter(({ head }) => head.split(' ').includes(target ?? ''));
  if (own.length === 0) return undefined;
  const isRule = (word: string): boolean => rules.some(({ head }) => head.split(' ').includes(word));
  const needs = own.flatMap((rule) => fill(rule.needs).split(/\s+/)).filter(isRule);
  return chain([
    ...needs.map((need) => `make ${need}`),
    ...own.flatMap(({ lines, sure }) => (onlySure ? sure : lines).map((line) => recipeLine(fill(line)))),
  ]);
}

export function justRecipe(text: string, name: string): string | undefined {
  const rules = rulesOf(text, /^@?([\w-]+)(?: [^:]*)?:(?!=)([^#]*)/);
  const rule = name === '' ? rules[0] : rules.find(({ head }) => head === name);
  if (!rule) return undefined;
  const needs = rule.needs.replace(/\(([\w-]+)[^()]*\)/g, '$1').match(/[\w-]+/g) ?? [];
  const lines = rule.lines.map((line) => line.replace(/\{\{[^{}]*\}\}/g, '${argument}'));
  const body = lines[0]?.startsWith('#!') ? [lines.join('\n')] : lines.map(recipeLine);
  return chain([...needs.map((need) => `just ${need}`), ...body]);
}

export function miseTask(text: string, name: string): string | undefined {
  const task = tomlValue(readToml(text), 'tasks', name);
  if (task === undefined) return undefined;
  const needs = tomlStrings(tomlValue(task, 'depends')).map((need) => `mise run ${need}`);
  // A task is a table, or only what it runs. mise stops a script of several lines at the first that fails.
  const scripts = tomlStrings(tomlValue(task, 'run') ?? task);
  return chain([...needs, ...scripts.map((script) => (script.includes('\n') ? `set -e\n${script}` : script))]);
}

interface Rule {
  head: string;
  needs: string;
  lines: string[];
  /** Those of `lines` that stand in no conditional of the rule's own. */
  sure: string[];
}

function rulesOf(text: string, header: RegExp): Rule[] {
  const rules: Rule[] = [];
  let open: Rule | undefined;
  let conditionals = 0;
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    if (/^ *ifn?(?:def|eq)\b/.test(line)) conditionals++;
    else if (/^ *endif\b/.test(line)) conditionals = Math.max(0, conditionals - 1);
    else if (/^\s/.test(line)) {
      open?.lines.push(line.trim());
      if (conditionals === 0) open?.sure.push(line.trim());
    } else if (line !== '' && !/^(?:#|else\b)/.test(line)) {
      conditionals = 0;
      const [, head, needs = ''] = header.exec(line) ?? [];
      open = head ? { head: head.trim(), needs, lines: [], sure: [] } : undefined;
      if (open) rules.push(open);
    }
  }
  return rules;
}

/** A leading `@` only silences a line, and a leading `-` ignores its failure. */
function recipeLine(line: string): string {
  const [, marks = '', command = ''] = /^([@+-]*)(.*)/.exec(line) ?? [];
  return marks.includes('-') ? `${command}\ntrue` : command;
}

function chain(commands: readonly string[]): string {
  const real = commands.filter((command) => !/^(?:#(?!!)|$)/.test(command));
  return real.map((command) => `( ${command}\n)`).join(' && ') || 'true';
}
