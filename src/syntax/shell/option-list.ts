import { sliceWord, type Word } from './script.js';

/** After this many letters, the rest of a word is a value. */
const LONGEST_BUNDLE = 32;

interface OptionSpec {
  /** Every spelling, without dashes. */
  names: string[];
  value: 'none' | 'required' | 'attached' | 'folder';
}

export type OptionList = ReadonlyMap<string, OptionSpec>;

export interface CommandOption {
  /** Every spelling, without dashes. */
  names: string[];
  value?: Word;
  isFolder?: boolean;
}

const MARKS: Record<string, OptionSpec['value']> = { '=': 'required', '?': 'attached', '@': 'folder' };
const lists = new Map<string, OptionList>();

/** Reads the notation that programs.ts describes. */
export function optionList(written: string): OptionList {
  const known = lists.get(written);
  if (known) return known;
  const list = new Map<string, OptionSpec>();
  for (const entry of written.split(' ').filter(Boolean)) {
    const value = MARKS[entry.slice(-1)] ?? 'none';
    const names = (value === 'none' ? entry : entry.slice(0, -1)).split('|');
    for (const name of names) list.set(name, { names, value });
  }
  lists.set(written, list);
  return list;
}

export function isOption({ value }: Word): boolean {
  return value.length > 1 && value.startsWith('-') && value !== '--';
}

/** The options in one word, and whether the last of them takes the next word as its value. */
export function readOption(
  word: Word,
  next: Word | undefined,
  list: OptionList,
  bundles = true,
): { options: CommandOption[]; takesNext: boolean } {
  const { value } = word;
  const options: CommandOption[] = [];
  const finish = (name: string, attached: Word | undefined): { options: CommandOption[]; takesNext: boolean } => {
    const spec = list.get(name);
    const takesNext = !attached && (spec?.value === 'required' || spec?.value === 'folder');
    options.push({
      names: spec?.names ?? [name],
      value: takesNext ? next : attached,
      isFolder: spec?.value === 'folder',
    });
    return { options, takesNext };
  };
  if (value.startsWith('--') || !bundles) {
    const equals = value.indexOf('=');
    const name = (equals === -1 ? value : value.slice(0, equals)).replace(/^--?/, '');
    return finish(name, equals === -1 ? undefined : sliceWord(word, equals + 1));
  }
  for (let at = 1; ; at++) {
    const letter = value.charAt(at);
    const spec = list.get(letter);
    if (at >= value.length - 1) return finish(letter, undefined);
    // Without a list of the program's options, `-Dkey=value` and `-j4` are told from a bundle by their shape.
    const isBundled = list.size > 0 ? /[A-Za-z0]/.test(value.charAt(at + 1)) : /^-[A-Za-z]+$/.test(value);
    if ((spec && spec.value !== 'none') || !isBundled || at > LONGEST_BUNDLE)
      return finish(letter, sliceWord(word, at + 1));
    options.push({ names: spec?.names ?? [letter] });
  }
}
