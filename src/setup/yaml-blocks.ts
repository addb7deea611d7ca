// Adds marked lines to a YAML file of the user's. Printing a parsed document again would change its layout.
import { isMap, isScalar, isSeq, parseDocument, stringify } from 'yaml';
import { ScarsError } from '../errors.js';
import { lineAt } from '../syntax/text.js';
import { block, insertBlock, withoutBlocks } from './blocks.js';
import type { ChangeSet } from './change-set.js';

export function parseYaml(file: string, text: string): ReturnType<typeof parseDocument> {
  const document = parseDocument(text, { prettyErrors: false });
  const [error] = document.errors;
  if (!error) return document;
  throw new ScarsError(
    `${file}:${lineAt(text, error.pos[0])} is not valid YAML (${error.message}).`,
    'Nothing was changed. Mend the file and run the command again.',
  );
}

function blockOf(value: object, path: readonly string[], indent: string): string {
  const nested = path.reduceRight((inner, key) => ({ [key]: inner }), value);
  return block(stringify(nested, { lineWidth: 0, singleQuote: true }).trimEnd().split('\n'), { indent });
}

/**
 * Puts the entries of `value`, a map or a list, first in the collection at `path`.
 * Undefined when that is written in a form that takes no further lines, such as `[a, b]`.
 */
export function withYamlEntries(
  file: string,
  text: string | null,
  path: readonly string[],
  value: object,
): string | undefined {
  if (text === null) return `${blockOf(value, path, '')}\n`;
  let node: unknown = parseYaml(file, text).contents;
  if (node === null || (isScalar(node) && node.value === null))
    return insertBlock(text, blockOf(value, path, ''), text.length - 1);
  const rest = [...path];
  while (isMap(node) && !node.flow && rest.length > 0 && node.has(rest[0])) node = node.get(rest.shift(), true);
  const wantsList = rest.length === 0 && Array.isArray(value);
  if (!(isMap(node) || isSeq(node)) || isSeq(node) !== wantsList || node.flow || !node.range) return undefined;
  const lineStart = text.lastIndexOf('\n', node.range[0]) + 1;
  const indent = text.slice(lineStart, node.range[0]);
  if (indent.trim() !== '') return undefined;
  // The first entry may be ours already, and blocks do not nest.
  const ownMark = /.*scars: begin.*\n$/.exec(text.slice(0, lineStart))?.index;
  return insertBlock(text, blockOf(value, rest, indent), (ownMark ?? lineStart) - 1);
}

/** The file without our lines. It throws when the user has since hung lines of their own on them. */
export function yamlWithoutBlocks(changeSet: ChangeSet, file: string): string | null {
  const text = changeSet.read(file);
  const rest = withoutBlocks(text);
  if (rest === text || rest === null) return rest;
  const { errors, contents } = parseDocument(rest);
  if (errors.length === 0 && !isSeq(contents)) return rest;
  throw new ScarsError(
    `${changeSet.name(file)} would break without its scars lines.`,
    'Remove the lines from "scars: begin" to "scars: end" by hand.',
  );
}
