import { closest } from 'fastest-levenshtein';
import { messageOf, ScarsError } from '../../../errors.js';
import { readText } from '../../../project/files.js';
import { compilePattern } from '../../../syntax/regex/compile.js';
import { type Pattern, testPattern } from '../../../syntax/regex/pattern.js';
import { FAMILIES } from './families.js';
import { foldPattern } from './fold.js';
import { type Lexicon, stopWordsOf } from './lexicon.js';

const MOST_BYTES = 256 * 1024;
/**
 * Packs written for the retro tool have this list, of words too weak to count alone. Here they join `redo`, which is as
 * weak.
 */
const WEAK = 'weak';
const KEYS = [...FAMILIES, WEAK, 'stop_words'];
const SHAPE = 'A pack looks like { "failure_report": ["werkt niet"] }.';

/** Reads the pack that `--patterns` names. Keys that start with `_` are comments. */
export function readUserPack(file: string): Lexicon {
  const lists = new Map(
    Object.entries(readObject(file))
      .filter(([key]) => !key.startsWith('_'))
      .map(([key, value]) => [key, checkedList(file, key, value)]),
  );
  const compile = (key: string): Pattern[] =>
    (lists.get(key) ?? []).map((cue, at) => compileCue(cue, `${file}: ${key}[${at}]`));
  const patterns = new Map(FAMILIES.map((family) => [family, compile(family)]));
  patterns.get('redo')?.push(...compile(WEAK));
  return {
    stopWords: stopWordsOf({ stop_words: lists.get('stop_words') ?? [] }),
    has: (family, folded) => patterns.get(family)?.some((pattern) => testPattern(pattern, folded)) ?? false,
  };
}

function readObject(file: string): object {
  const text = readText(file, MOST_BYTES);
  if (text === null)
    throw new ScarsError(`The pattern pack ${file} does not exist.`, 'Check the path after --patterns.');
  if (text === undefined) throw new ScarsError(`The pattern pack ${file} is not a text file.`, SHAPE);
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new ScarsError(`${file} is not valid JSON: ${messageOf(error)}.`, 'In JSON, write each backslash twice.');
  }
  if (typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed)) return parsed;
  throw new ScarsError(`${file} is not a JSON object.`, SHAPE);
}

function checkedList(file: string, key: string, value: unknown): string[] {
  if (!KEYS.includes(key)) {
    throw new ScarsError(
      `${file}: "${key}" is not a cue family.`,
      `Did you mean "${closest(key, KEYS)}"? The families are ${KEYS.join(', ')}.`,
    );
  }
  if (Array.isArray(value) && value.every((entry) => typeof entry === 'string')) return value;
  throw new ScarsError(`${file}: "${key}" is not a list of strings.`, SHAPE);
}

function compileCue(cue: string, where: string): Pattern {
  let pattern: Pattern;
  try {
    // The cue as written goes first, so that an error quotes what the user typed.
    compilePattern(cue);
    pattern = compilePattern(foldPattern(cue), { ignoreCase: true });
  } catch (error) {
    throw new ScarsError(`${where}: ${messageOf(error)}`);
  }
  if (cue.includes('\b')) throw new ScarsError(`${where} holds a backspace character.`, 'In JSON, write \\b as \\\\b.');
  if (testPattern(pattern, '')) throw new ScarsError(`${where} matches empty text.`, 'Make it need at least one word.');
  return pattern;
}
