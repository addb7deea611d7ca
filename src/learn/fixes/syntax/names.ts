// Tells names that mean the same everywhere, which a pattern keeps, from local ones, which it leaves open.

import type { Dialect } from '../../../syntax/languages/language.js';
import { escapeRegex } from '../../../syntax/text.js';
import type { Node } from '../../../syntax/tree/parser.js';
import { isKind, kindOf, partsOf } from './nodes.js';

/** What is known about a fixed file. */
export interface FileNames {
  grammar: string;
  dialect: Dialect;
  imported: ReadonlySet<string>;
}

const DOTTED = /^[\w$]+(?:(?:\.|::)[\w$]+)*$/;
const REQUIRE = /^(?:const|let|var)\s[^=]+=\s*require\(/;

export function namesOf(roots: Node[], grammar: string, dialect: Dialect): FileNames {
  const names = roots.flatMap(partsOf).flatMap((statement) => {
    if (isKind(statement, dialect.imports)) return dialect.namesImportedBy(statement.text());
    const required = /declaration$/.test(kindOf(statement)) ? REQUIRE.exec(statement.text())?.[0] : undefined;
    return required?.match(/[\w$]+/g) ?? [];
  });
  return { grammar, dialect, imported: new Set(names) };
}

/** Whether `node` is a module, a class or a constant, or a path that starts at one. */
export function isShared(node: Node, { dialect, imported }: FileNames): boolean {
  const text = node.text();
  if (!DOTTED.test(text)) return false;
  const [head = ''] = text.split(/[.:]/);
  if (imported.has(head) || text.includes('::') || isConstantName(head)) return true;
  return dialect.isWellKnown(head) && !isLocal(head, node, dialect);
}

export function isConstantName(name: string): boolean {
  return /^[A-Z][A-Z0-9_]+$/.test(name);
}

/** Whether a function around `place` takes or assigns `name`. */
export function isLocal(name: string, place: Node, dialect: Dialect): boolean {
  const word = `(?<![\\w$.])${escapeRegex(name)}(?![\\w$.])`;
  const [taken, assigned] = [new RegExp(word), new RegExp(`${word}(?:, *\\w+)* (?::?=|in|of) `)];
  return place
    .ancestors()
    .filter((node) => isKind(node, dialect.functions))
    .some((node) => taken.test(node.field('parameters')?.text() ?? '') || assigned.test(node.text()));
}

export function isDotted(node: Node): boolean {
  return DOTTED.test(node.text());
}

/** `['send', 'retrying']` for `SendRetrying` and `send_retrying`. */
export function wordsIn(name: string): string[] {
  return name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
}

/** A name of several words means one thing. `get` or `name` may belong to anything. */
export function isTellingName(text: string): boolean {
  return /^\w+$/.test(text) && wordsIn(text).length > 1;
}
