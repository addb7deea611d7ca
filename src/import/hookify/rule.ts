// A hookify rule file: https://github.com/anthropics/claude-code/tree/main/plugins/hookify
import { ScarsError } from '../../errors.js';
import { splitFrontMatter } from '../../syntax/front-matter.js';

export interface RuleCondition {
  field: string;
  operator: string;
  pattern: string;
}

export interface HookifyRule {
  name: string | undefined;
  enabled: boolean;
  event: string;
  blocks: boolean;
  /** Empty for any tool. */
  tools: string[];
  /** Stands for `conditions` when there are none. */
  pattern: string | undefined;
  conditions: RuleCondition[];
  body: string;
}

type Pairs = Map<string, string>;

/**
 * The front matter looks like YAML and is not: hookify takes the rest of a line as it stands, so that patterns such
 * as `[a-z]+: #x` are common and valid.
 */
export function readRule(text: string): HookifyRule {
  const { yaml, body, unclosed } = splitFrontMatter(text.replaceAll('\r', '\n'));
  if (yaml === undefined || unclosed) throw new ScarsError('It has no front matter between two --- lines.');
  const [top, items] = readPairs(yaml);
  const word = (pairs: Pairs, key: string): string | undefined =>
    unquoted(pairs.get(key)?.replace(/\s#.*/, '').trim())?.toLowerCase() || undefined;
  return {
    name: word(top, 'name'),
    enabled: !/^(?:false|no|off)$/.test(word(top, 'enabled') ?? ''),
    event: word(top, 'event') ?? 'all',
    blocks: word(top, 'action') === 'block',
    tools: (unquoted(top.get('tool_matcher')) ?? '').split('|').filter((tool) => tool !== '' && tool !== '*'),
    pattern: unquoted(top.get('pattern')) || undefined,
    conditions: items.map((item) => ({
      field: word(item, 'field') ?? '',
      operator: word(item, 'operator') ?? 'regex_match',
      pattern: unquoted(item.get('pattern')) ?? '',
    })),
    body,
  };
}

function readPairs(yaml: string): [top: Pairs, items: Pairs[]] {
  const top: Pairs = new Map();
  const items: Pairs[] = [];
  for (const line of yaml.split('\n')) {
    const [, dash, rest = ''] = /^(-\s*\{?\s*)?(.*)$/s.exec(line.trim()) ?? [];
    if (dash) items.push(new Map());
    const pairs = dash || (/^\s/.test(line) && items.length > 0) ? items.at(-1) : top;
    // An item may have all of its keys on one line.
    const inner = dash?.includes('{') ? rest.replace(/\}$/, '') : rest;
    for (const part of dash ? inner.split(/, *(?=(?:field|operator|pattern):)/) : [rest]) {
      const [, key, value = ''] = /^(\w+) *:(.*)$/s.exec(part) ?? [];
      if (key) pairs?.set(key.toLowerCase(), value.trim());
    }
  }
  return [top, items];
}

/** Double quotes in which every backslash is doubled were written as YAML, and are read so. */
function unquoted(value: string | undefined): string | undefined {
  const [, quote, inner = ''] = /^(["'])(.*)\1$/s.exec(value ?? '') ?? [];
  if (!quote) return value;
  const isYaml = quote === '"' && !inner.replace(/\\[\\"]/g, '').includes('\\');
  return isYaml ? inner.replace(/\\([\\"])/g, '$1') : inner;
}
