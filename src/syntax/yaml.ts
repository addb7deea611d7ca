// Reads YAML against a schema, and says of each fault where it is and how to mend it.

import * as v from 'valibot';
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  LineCounter,
  parseDocument,
  visit,
  type YAMLError,
} from 'yaml';
import { messageOf } from '../errors.js';
import { suggest } from './suggest.js';
import { lineAt } from './text.js';

export type KeyPath = readonly (string | number)[];

interface Fault {
  line: number;
  message: string;
}

interface YamlReading<Value> {
  /** Missing when there are faults. */
  value?: Value;
  faults: Fault[];
  lineOf(path: KeyPath): number;
  document: Document;
}

const QUOTE_ADVICE = "Put regexes, globs and text with : or # in single quotes, and write ' inside them twice.";

/** Keys and listed values are taken in any letter case, and `-` in a key as `_`. */
export function readYaml<Schema extends v.GenericSchema>(
  text: string,
  schema: Schema,
): YamlReading<v.InferOutput<Schema>> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const lineOf = (path: KeyPath): number => lineCounter.linePos(offsetOf(document, path)).line;
  const failed = (faults: Fault[]): YamlReading<never> => ({ faults: pasteFaults(text) ?? faults, lineOf, document });
  const [error] = [...document.errors, ...document.warnings];
  if (error)
    return failed([
      { line: lineCounter.linePos(Math.min(error.pos[0], text.trimEnd().length)).line, message: describeSyntax(error) },
    ]);
  try {
    const result = v.safeParse(schema, respell(document.toJS() ?? {}, [schema]));
    if (result.success) return { value: result.output, faults: [], lineOf, document };
    const leaves = result.issues.flatMap((issue) => leavesOf(issue, []));
    return failed(leaves.map(({ issue, path }) => ({ line: lineOf(path), message: describe(issue, path, schema) })));
  } catch (cause) {
    return failed([{ line: 1, message: `The YAML is not valid: ${messageOf(cause)}. ${QUOTE_ADVICE}` }]);
  }
}

/** Unquoted values under `keys` that lose their end to a `#` meant as text. */
export function cutByComment(document: Document, keys: readonly string[]): string[] {
  const cut: string[] = [];
  visit(document, {
    Pair(_, { key, value }) {
      const isCut = isScalar(value) && value.type === 'PLAIN' && /^\S/.test(value.comment ?? '');
      if (isCut && isScalar(key) && keys.includes(String(key.value))) cut.push(String(key.value));
    },
  });
  return cut;
}

/** What a copy from a web page brings along, and the parser would blame on something else. */
function pasteFaults(text: string): Fault[] | undefined {
  for (const [mark, message] of [
    [/(?<=^[ -]*|^[ -]*[\w-]+:)\u00a0/m, 'This line has a non-breaking space. Type an ordinary one in its place.'],
    [/^```/m, 'This line is a Markdown fence. Keep only the YAML between the fences.'],
  ] as const) {
    const at = text.search(mark);
    if (at !== -1) return [{ line: lineAt(text, at), message }];
  }
  return undefined;
}

function describeSyntax({ code, message }: YAMLError): string {
  const advice =
    code === 'TAB_AS_INDENT'
      ? 'Indent with spaces.'
      : code === 'DUPLICATE_KEY'
        ? 'Keep one, or use a list.'
        : QUOTE_ADVICE;
  return `The YAML is not valid: ${message}. ${advice}`;
}

function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    if (!isCollection(node)) break;
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && spelling(String(item.key.value)) === spelling(String(key)))
      : undefined;
    node = pair ? pair.value : node.get(key, true);
    const marker = pair?.key ?? node;
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
  }
  return offset;
}

interface Shape {
  type: string;
  wrapped?: Shape;
  options?: readonly unknown[];
  item?: Shape;
  entries?: Record<string, Shape>;
  /** What each key of a record holds. */
  value?: Shape;
}

/** A schema's alternatives, with `optional` and `union` opened. */
function shapesOf(shape: Shape): Shape[] {
  if (shape.wrapped) return shapesOf(shape.wrapped);
  return shape.type === 'union' ? (shape.options as Shape[]).flatMap(shapesOf) : [shape];
}

function shapesAt(schemas: readonly Shape[], key: string | number): Shape[] {
  return schemas
    .flatMap(shapesOf)
    .flatMap(
      ({ item, entries = {}, value }) =>
        (typeof key === 'number' ? item : Object.hasOwn(entries, key) ? entries[key] : value) ?? [],
    );
}

function spelling(word: string): string {
  return word.trim().toLowerCase().replace(/[-_ ]/g, '');
}

function respell(value: unknown, schemas: readonly Shape[]): unknown {
  const shapes = schemas.flatMap(shapesOf);
  const known = (word: string, words: readonly unknown[]): string =>
    words.map(String).find((each) => spelling(each) === spelling(word)) ?? word;
  if (shapes.length === 0) return value;
  if (typeof value === 'string')
    return known(
      value,
      shapes.flatMap((shape) => shape.options ?? []),
    );
  if (Array.isArray(value)) return value.map((item, index) => respell(item, shapesAt(shapes, index)));
  if (typeof value !== 'object' || value === null) return value;
  const keys = shapes.flatMap((shape) => Object.keys(shape.entries ?? {}));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [known(key, keys), respell(item, shapesAt(shapes, known(key, keys)))]),
  );
}

interface Leaf {
  issue: v.BaseIssue<unknown>;
  path: KeyPath;
}

/** Of a union's complaints, those of the alternative that got furthest are the ones that its author needs. */
function leavesOf(issue: v.BaseIssue<unknown>, above: KeyPath): Leaf[] {
  const path = [...above, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  const inner = (issue.issues ?? []).flatMap((each) => leavesOf(each, path));
  // An object schema takes a list for an object with the keys "0", "1" and so on.
  const deeper = inner.filter(
    (leaf) =>
      leaf.path.length > path.length && (typeof leaf.path[path.length] === 'number') === Array.isArray(issue.input),
  );
  const unknownKeys = deeper.filter((leaf) => leaf.issue.expected === 'never');
  if (deeper.length > 0) return unknownKeys.length > 0 ? unknownKeys : deeper;
  return [
    inner.find(
      (leaf) => leaf.issue.kind === 'validation' || (leaf.issue.type === 'picklist' && typeof issue.input === 'string'),
    ) ?? { issue, path },
  ];
}

function describe(issue: v.BaseIssue<unknown>, path: KeyPath, schema: Shape): string {
  const name = path.findLast((key) => typeof key === 'string');
  const at = (keys: KeyPath): Shape[] => keys.reduce<Shape[]>(shapesAt, [schema]).flatMap(shapesOf);
  if (name === undefined) return 'Expected lines of the form "key: value".';
  if (issue.expected === 'never') {
    return `Unknown key "${name}". ${suggest(
      name,
      at(path.slice(0, -1)).flatMap((shape) => Object.keys(shape.entries ?? {})),
    )}`;
  }
  if (issue.input === undefined) return `"${name}" is missing. Add it.`;
  if (issue.kind === 'validation')
    return `"${name}" ${/^[a-z]/.test(issue.message) ? issue.message : `is not valid: ${issue.message}`}.`;
  const choices = at(path)
    .flatMap((shape) => shape.options ?? [])
    .map(String);
  if (choices.length > 0) return `"${name}" cannot be ${issue.received}. ${suggest(String(issue.input), choices)}`;
  const kinds = [...new Set(at(path).map(({ type }) => KINDS[type] ?? `a ${type}`))].join(' or ');
  const received =
    issue.input === null
      ? 'empty'
      : Array.isArray(issue.input)
        ? 'a list'
        : (KINDS[typeof issue.input] ?? `a ${typeof issue.input}`);
  return `"${name}" must be ${kinds}, and is ${received}.${kinds.includes('text') ? ` ${QUOTE_ADVICE}` : ''}`;
}

const KINDS: Record<string, string> = {
  string: 'text',
  array: 'a list',
  boolean: 'true or false',
  object: 'keys with values',
  strict_object: 'keys with values',
  record: 'keys with values',
};
