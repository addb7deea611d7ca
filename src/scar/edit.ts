// Changes to a scar file's front matter that leave every other byte as it was.
import { isMap, isNode, isScalar, isSeq, type Pair, parseDocument } from 'yaml';
import { ScarsError } from '../errors.js';
import { splitFrontMatter } from '../syntax/front-matter.js';
import type { FrontMatter } from './schema.js';
import type { Evidence } from './types.js';
import { toFlowYaml } from './write.js';

/** Sets a top-level key, or with `undefined` removes its lines. `text` has LF line endings. */
export function setKey<Key extends keyof FrontMatter>(text: string, key: Key, value: FrontMatter[Key]): string {
  return editYaml(text, (yaml) => setYamlKey(yaml, key, value));
}

/** As `setKey`, in YAML that is empty or ends in a line feed. */
export function setYamlKey(yaml: string, key: string, value: unknown): string {
  const pair = pairOf(yaml, key);
  const written = value === undefined ? undefined : toFlowYaml(value);
  if (!pair) return written === undefined ? yaml : `${yaml}${key}: ${written}\n`;
  const [keyStart, keyEnd] = rangeOf(pair.key, yaml);
  const [start, end] = rangeOf(pair.value, yaml);
  if (written === undefined) return yaml.slice(0, keyStart) + yaml.slice(lineEnd(yaml, Math.max(end, keyEnd)));
  const isInline = end > start && !yaml.slice(keyEnd, start).includes('\n');
  return isInline
    ? yaml.slice(0, start) + written + yaml.slice(end)
    : `${yaml.slice(0, keyEnd)}: ${written}${yaml.slice(Math.max(end, keyEnd + 1))}`;
}

export function addEvidence(text: string, entries: readonly Evidence[]): string {
  if (entries.length === 0) return text;
  return editYaml(text, (yaml) => {
    const lines = (items: readonly unknown[], indent: string): string =>
      items.map((item) => `${indent}- ${toFlowYaml(item)}\n`).join('');
    const pair = pairOf(yaml, 'evidence');
    if (!pair) return `${yaml}evidence:\n${lines(entries, '  ')}`;
    const [start, end] = rangeOf(pair.value, yaml);
    const after = lineEnd(yaml, end);
    if (isSeq(pair.value) && !pair.value.flow) {
      return (
        yaml.slice(0, after) + lines(entries, yaml.slice(yaml.lastIndexOf('\n', start) + 1, start)) + yaml.slice(after)
      );
    }
    const existing = [isNode(pair.value) ? (pair.value.toJSON() ?? []) : []].flat();
    const comment = yaml
      .slice(end, after)
      .trim()
      .replace(/^(?=#)/, ' ');
    return `${yaml.slice(0, rangeOf(pair.key, yaml)[1])}:${comment}\n${lines([...existing, ...entries], '  ')}${yaml.slice(after)}`;
  });
}

function editYaml(text: string, change: (yaml: string) => string): string {
  const { yaml, offset } = splitFrontMatter(text);
  const changed = change(yaml ?? '');
  if (parseDocument(changed).errors.length > 0) {
    throw new ScarsError(
      'The front matter is laid out in a way that cannot be changed safely.',
      'Make the change by hand.',
    );
  }
  if (yaml === undefined) return changed === '' ? text : `---\n${changed}---\n${text}`;
  return text.slice(0, offset) + changed + text.slice(offset + yaml.length);
}

function pairOf(yaml: string, key: string): Pair | undefined {
  const { contents } = parseDocument(yaml);
  if (!isMap(contents)) return undefined;
  return contents.items.find(
    (pair) => isScalar(pair.key) && String(pair.key.value).toLowerCase().replaceAll('-', '_') === key,
  );
}

/** Without the line feed that ends a block. */
function rangeOf(node: unknown, yaml: string): [number, number] {
  const [start = 0, end = 0] = (isNode(node) && node.range) || [];
  return [start, start + yaml.slice(start, end).trimEnd().length];
}

function lineEnd(yaml: string, offset: number): number {
  return yaml.indexOf('\n', offset) + 1 || yaml.length;
}
