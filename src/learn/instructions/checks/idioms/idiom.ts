import type { TriggerSpec } from '../../../../scar/schema.js';

/** How to find something in the files of some languages. */
export interface IdiomForm {
  /** Empty for any. */
  languages: string[];
  match: TriggerSpec;
  bad: string;
  good: string;
  /** For examples that only one kind of file can hold. */
  extension?: string;
}

/** A construct that instructions name in words, or by a keyword that plain text would find in the wrong places. */
export interface CodeIdiom {
  /** Completes "No ...". */
  name: string;
  words: RegExp;
  /** How it is written in backticks. */
  code?: RegExp;
  forms: IdiomForm[];
}

export const IN_CODE_ONLY = /(?!)/;

export function tree(
  languages: string[],
  code: TriggerSpec['code'],
  bad: string,
  good: string,
  extension?: string,
): IdiomForm {
  return { languages, match: { code }, bad, good, ...(extension && { extension }) };
}

export function text(languages: string[], regex: RegExp, bad: string, good: string): IdiomForm {
  return { languages, match: { text: regex.source }, bad, good };
}
