// Turns a piece of code from an instruction into a way of finding it. Most code in an instruction is only a sample,
// with made-up names and values that will never come again, so only a few shapes are taken at their word.
import { dialectOf, factsOf } from '../../../syntax/languages/index.js';
import { escapeRegex } from '../../../syntax/text.js';
import type { Target } from '../grammar/targets.js';
import { names } from '../lists.js';
import { API_LANGUAGES, FUNCTIONS, KEYWORDS, LIBRARIES } from '../vocabulary.js';
import { type CodeForm, idioms } from './idioms.js';

/** Follows a match, and rejects it on a comment line or after a comment mark. */
const NOT_IN_COMMENT = String.raw`(?<!(?:^\s*\*|(?:^|\s)(?://|#|/\*)) .*)`;
const NAME = String.raw`[A-Za-z_$][\w$]*(?:(?:\.|::|->)[A-Za-z_$][\w$]*)*`;
const CALL = new RegExp(String.raw`^(new )?(\.)?(${NAME})(!)?(\((?:\.\.\.|…)?\))?;?$`);
const DIRECTIVE = new RegExp(String.raw`^(?://|#|/\*)? ?(${names('directives').join('|')})`);
const PACKAGE_PATH = /^(?:@[a-z][\w-]*\/[\w./*-]+|node:\w+|[\w.]+\.(?:com|org|io|in|dev)(?:\/[\w-]+)+|next\/\w+)$/;
/** A switch (`shell=True`), an attribute (`#[allow(unused)]`) or a chain of calls (`.lock().unwrap()`) recurs as it is. */
const RECURS = /^(?:\w+ ?[=:] ?(?:true|false)|#\[[\w:()]+\]|(?:\.\w+\(\))+)$/i;
/** `...`, and a lone capital as in `Optional[X]`. */
const PLACEHOLDER = /\.\.\.|…|(?<=[[<])[A-Z](?:, ?[A-Z])*(?=[\]>]$)|(?<=\()(?=\)\]$)/;

/** The languages that the term itself gives away. */
export function languagesOfTerm(term: string): string[] {
  const name = term.replace(/\(.*/, '');
  return LIBRARIES.get(name) ?? API_LANGUAGES.find(([start]) => start.test(term))?.[1] ?? FUNCTIONS.get(name) ?? [];
}

export function isWellKnownCode(term: string): boolean {
  const isIdiom = idioms().some(({ backticks }) => backticks.some((way) => way.test(term)));
  return (
    isIdiom || FUNCTIONS.has(term.replace('()', '')) || languagesOfTerm(term).length > 0 || /^@|^except /.test(term)
  );
}

export interface TermSetting {
  languages: string[];
  /** The other code in the instruction. */
  others: string[];
  isOutright: boolean;
}

export function formOf(term: string, target: Target, setting: TermSetting): CodeForm | undefined {
  const { languages, others } = setting;
  const directive = DIRECTIVE.exec(term)?.[1];
  if (directive) {
    const regex = String.raw`(?://|#|/\*)\s*${escapeRegex(directive).replace(/: ?/, String.raw`:\s*`)}\b`;
    const run = `run() ${commentMark(languages)}`;
    return { languages, match: { text: regex }, bad: `${run} ${directive}`, good: `${run} checked` };
  }
  if (isModule(term, target)) return importForm(term, languages, others);
  const tag = /^<(\w+) ?\/?>$/.exec(term)?.[1];
  if (tag) return /^(?:div|span)$/.test(tag) ? undefined : textForm(String.raw`<${tag}(?=[\s/>])`, `<${tag} />`, []);
  // In lower case, it may be a stylesheet's `@apply` as well as a decorator.
  if (/^@(?!latest)[A-Za-z][\w.]+$/.test(term)) {
    return textForm(String.raw`(?<![\w'"])${escapeRegex(term)}(?![\w/-])`, term, /[A-Z.]/.test(term) ? languages : []);
  }
  // "`now(UTC)`, not `now()`" is about the arguments.
  const withArguments = others.find((other) => other.startsWith(term.slice(0, -1)) && !other.endsWith('()'));
  if (withArguments && term.endsWith('()')) {
    return { ...textForm(String.raw`\b${escapeRegex(term.slice(0, -1))}\s*\)`, term, languages), good: withArguments };
  }
  const call = CALL.exec(term);
  return call ? nameForm(call, target, setting) : literalForm(term, languages);
}

function commentMark([language]: string[]): string {
  return factsOf(language).comments.line[0] ?? '//';
}

function textForm(regex: string, bad: string, languages: string[]): CodeForm {
  const good = `${commentMark(languages)} ${bad} is not used here`;
  return { languages, match: { text: `${regex}${NOT_IN_COMMENT}` }, bad, good };
}

function isModule(term: string, { verbs, noun }: Target): boolean {
  const isSaidToBe = verbs.includes('import') || /librar|package|module|crate|import|dependency/i.test(noun);
  return LIBRARIES.has(term) || PACKAGE_PATH.test(term) || (isSaidToBe && /^[@\w~][\w@./:*-]*$/.test(term));
}

function importForm(term: string, languages: string[], others: string[]): CodeForm | undefined {
  const module = term.replace(/^src\/|\/?\**$/g, '');
  // The check covers what lies below the module, which may be the very thing that is advised.
  if (others.some((other) => other.startsWith(`${module}/`) || other.startsWith(`${module}.`))) return undefined;
  // A folder of the project is imported by a relative path or an alias, and a Go package by its whole address.
  const prefix = module !== term || languages.join() === 'go' ? String.raw`(?:[^'"\n]*/)?` : '(?:node:)?';
  const quoted = String.raw`['"]${prefix}${escapeRegex(module)}(?:/[^'"\n]*)?['"]`;
  const dotted = module.replaceAll('/', '.');
  const ways = [
    String.raw`(?:\b(?:from|import|require)\b[ (]*|^\t(?:[\w.]+ )?)${quoted}`,
    String.raw`^\s*(?:from|import|use|using) ${escapeRegex(dotted)}\b(?![\w-]| from\b)`,
    String.raw`^\s*(?:from \S+ )?import [\w, {]*\b${escapeRegex(dotted)}\b(?![\w-]| from\b|\.)`,
  ];
  const isName = /^[\w.]+$/.test(dotted);
  const line = (suffix: string): string =>
    isName && languages[0] === 'python' ? `import ${dotted}${suffix}` : `import "${module}${suffix}"`;
  return { languages, match: { text: isName ? ways.join('|') : ways[0] }, bad: line(''), good: line('_other') };
}

function nameForm(
  call: RegExpExecArray,
  { verbs, noun }: Target,
  { languages, others, isOutright }: TermSetting,
): CodeForm | undefined {
  const [, construct = '', dot = '', name = '', bang = '', parentheses] = call;
  const written = `${construct}${dot}${name}${bang}`;
  const isKnown = FUNCTIONS.has(name) || languagesOfTerm(written).length > 0;
  const isCall = Boolean(parentheses || bang || construct) || FUNCTIONS.has(name);
  // A name of one word, such as `query()` or `Error`, has many uses. Only a ban that says no more than that means them all.
  const isOneWord = /^[A-Za-z][a-z]*$|^[A-Z\d]+$/.test(name);
  const isSaidToBeCalled = isCall || dot || verbs.includes('call') || /call|function|method/i.test(noun);
  // In "use `a`, not `b`", a bare name is often a prop or a key that is right elsewhere.
  const isSpecific = isCall || name.includes('.');
  const isMeant = isOneWord ? isOutright && isSaidToBeCalled : isOutright || (isSpecific && others.length > 0);
  if (!isKnown && !isMeant) return undefined;
  const use = `${dot && 'value'}${written}${isCall || (isOneWord && !dot) ? '()' : ''}`;
  // A lone name may be a method as well as a function, which one pattern cannot say.
  const isWhole = /\W/.test(written) || FUNCTIONS.has(name);
  if (isCall && isWhole && !name.includes('$') && languages.length > 0 && languages.every(dialectOf)) {
    return {
      languages,
      match: { code: `${dot && '$VALUE'}${written}($$$)` },
      bad: use,
      good: `report("${written}()")`,
    };
  }
  const notAfter = FUNCTIONS.has(name) ? String.raw`[\w.'"]|def |func |fn |function ` : String.raw`[\w'"-]`;
  // Ruby calls need no parentheses.
  const end = use.endsWith('()') && languages.join() !== 'ruby' ? String.raw`\s*\(` : String.raw`\b`;
  return textForm(`${dot ? '' : `(?<!${notAfter})`}${escapeRegex(written)}${end}`, use, languages);
}

/** Code with no name or value of its own, such as `as unknown`, is matched as written, with free spacing. */
function literalForm(term: string, languages: string[]): CodeForm | undefined {
  const words =
    term
      .split(PLACEHOLDER)
      .join(' ')
      .match(/[\w'"]+/g) ?? [];
  const isGeneral = /^(?:[.!]|#\[)?[a-z]/i.test(term) && words.every((word) => KEYWORDS.includes(word));
  if (!isGeneral && !RECURS.test(term)) return undefined;
  const spaced = (part: string): string => escapeRegex(part.replace(/(?<=\w)=(?=\w)/, ' = ')).replace(/ +/g, '\\s*');
  const source = term
    .replace(/(?<=^except \w+):$/, '')
    .split(PLACEHOLDER)
    .map(spaced)
    .join('.*');
  const regex = `${/^\w/.test(source) ? '\\b' : ''}${source}${/\w$/.test(source) ? '\\b' : ''}`;
  return textForm(regex, term.replace(/\.\.\.|…/g, 'value'), languages);
}
