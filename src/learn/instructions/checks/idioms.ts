// An idiom is a construct that instructions name in words ("no default exports"), or by a keyword that a plain search
// would find in the wrong places (`any`). Each is a scar file in `idioms/`, with the words that name it.
import fs from 'node:fs';
import { packageFile } from '../../../package.js';
import { readText } from '../../../project/files.js';
import { parseScar } from '../../../scar/parse.js';
import type { TriggerSpec } from '../../../scar/schema.js';
import { either, re } from '../grammar/pattern.js';

/** How to find something in the files of some languages. */
export interface CodeForm {
  /** Empty for any. */
  languages: string[];
  match: TriggerSpec;
  bad: string;
  good: string;
  /** It is a matter of documents and commit messages too. */
  isAboutWriting?: boolean;
}

export interface Idiom {
  /** Completes "No ...". An idiom that languages spell differently has a file for each, all with one name. */
  name: string;
  /** Matches the start of prose that names it. */
  prose: RegExp;
  /** Each matches a way to write it in backticks. */
  backticks: RegExp[];
  form(): CodeForm;
}

let known: Idiom[] | undefined;

export function idioms(): Idiom[] {
  known ??= fs
    .readdirSync(packageFile('idioms'))
    .filter((name) => name.endsWith('.md'))
    .sort()
    .map((name) => readIdiom(packageFile('idioms', name)));
  return known;
}

function readIdiom(file: string): Idiom {
  const text = readText(file) ?? '';
  const linesOf = (tag: string): string[] => text.split(`\`\`\`${tag}\n`)[1]?.split('\n```')[0]?.split('\n') ?? [];
  return {
    name: /^# No (.+)/m.exec(text)?.[1] ?? '',
    prose: re`^${either(linesOf('prose'))}(?![\w-])`,
    backticks: linesOf('backticks').map((line) => new RegExp(line)),
    form: () => formIn(text, file),
  };
}

function formIn(text: string, file: string): CodeForm {
  const { frontMatter, examples } = parseScar(text, file);
  const [match] = [frontMatter?.match ?? []].flat();
  const [bad, good] = ['bad', 'good'].map((kind) => examples.find(({ expect }) => expect === kind));
  if (!match || !bad || !good) throw new Error(`${file} is damaged. Install scars again.`);
  const languages = [frontMatter?.language ?? []].flat();
  return {
    languages,
    match,
    bad: bad.text,
    good: good.text,
    isAboutWriting: frontMatter?.category === 'writing',
  };
}
