import { basename } from '../../syntax/paths.js';
import { fingerprint, headline, oneLine, stripEscapes } from '../../syntax/text.js';
import type { Importable } from '../item.js';
import { translate } from './checks.js';
import { readRule } from './rule.js';

export const HOOKIFY_FILE = /^hookify\.(.+)\.local\.md$/i;

/** It throws a `ScarsError` that says why the rule cannot be carried over. */
export function readHookify(text: string, file: string): Importable[] {
  const rule = readRule(text);
  const { check, differences } = translate(rule);
  const id = rule.name ?? HOOKIFY_FILE.exec(basename(file))?.[1] ?? '';
  const sentences = sentencesOf(rule.body);
  const blocksPrompt = rule.blocks && Object.hasOwn(check.match ?? {}, 'prompt');
  const level = rule.blocks && !blocksPrompt ? 'block' : 'warn';
  const levels = rule.enabled ? ({ level } as const) : ({ level: 'off', disabled_from: level } as const);
  if (blocksPrompt) differences.push('It warns, because hookify never drops a prompt. "level: block" would.');
  const scar = {
    title: headline(sentences[0]?.replace(/^[^\p{L}\p{N}`]+/u, '') || id),
    message: sentences.join(' ') || `This breaks the rule ${id}.`,
    frontMatter: { ...levels, ...check },
  };
  return [{ file, id, mark: fingerprint(JSON.stringify(check)), scar, differences }];
}

/** The agent is told one paragraph, so headings and list items become sentences of it. */
function sentencesOf(body: string): string[] {
  const parts = stripEscapes(body)
    .replace(/^[ \t]*```.*$/gm, '')
    .replace(/\*\*([^*\n]+)\*\*/g, '$1')
    .replace(/^#+ (.*)$/gm, '\n$1\n')
    .split(/\n\n|^[ \t]*(?:[-*+]|\d+\.) /m);
  return parts
    .map(oneLine)
    .filter(Boolean)
    .map((part) => (/[.!?:;。]$/.test(part) ? part : `${part}.`));
}
