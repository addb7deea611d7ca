// Turns a piece of code from an instruction into a way of finding it.
import { dialectOf } from '../../../syntax/languages/index.js';
import { escapeRegex } from '../../../syntax/text.js';
import type { Target } from '../grammar/targets.js';
import { names } from '../lists.js';
import { isPathLike } from '../terms.js';
import { API_LANGUAGES, FUNCTIONS, LIBRARIES } from '../vocabulary.js';
import type { CodeForm } from './idioms.js';

/** Longer code is a sample, and will not come again letter for letter. */
const MOST_LITERAL_CHARS = 60;
/** Follows a match, and rejects it on a comment line or after a comment mark. */
const NOT_IN_COMMENT = String.raw`(?<!(?:^\s*\*|(?:^|\s)(?://|#|/\*)) .*)`;
const NAME = String.raw`[A-Za-z_$][\w$]*(?:(?:\.|::|->)[A-Za-z_$][\w$]*)*`;
const CALL = new RegExp(String.raw`^(new )?(\.)?(${NAME})(!)?(\*)?(\((?:\.\.\.|…)?\))?;?$`);
const DIRECTIVE = new RegExp(String.raw`^(?://|#|/\*)? ?(${names('directives').join('|')})`);
/** Too common to be what a sentence means to forbid outright. */
const COMMONPLACE = /^(?:Error|Exception|String|Number|Boolean|None|True|False|GET|POST|PUT|PATCH|DELETE|[A-Z]\w?)$/;

/** The languages that the term itself gives away. */
export function languagesOfTerm(term: string): string[] {
  const name = term.replace(/\(.*/, '');
  return LIBRARIES.get(name) ?? API_LANGUAGES.find(([start]) => start.test(term))?.[1] ?? FUNCTIONS.get(name) ?? [];
}

/** `allowed` holds the other code in the instruction. */
export function formOf(
  target: Target & { term: string },
  languages: string[],
  allowed: string[],
): CodeForm | undefined {
  const { term } = target;
  const comment = languages[0] === 'python' || languages[0] === 'ruby' ? '#' : '//';
  const asText = (regex: string, bad: string, good = `${comment} ${term} is not used here`): CodeForm => ({
    languages,
    match: { text: regex },
    bad,
    good,
  });
  const directive = DIRECTIVE.exec(term)?.[1];
  if (directive) {
    const regex = String.raw`(?://|#|/\*)\s*${escapeRegex(directive).replace(/: ?/, String.raw`:\s*`)}\b`;
    return asText(regex, `run() ${comment} ${directive}`, `run() ${comment} checked`);
  }
  if (isModule(target)) return importForm(term, languages);
  if (/class/i.test(target.noun) && /^[a-z]+[:-][\w:*-]*$/.test(term)) {
    const regex = String.raw`(?<![\w-])${escapeRegex(term).replaceAll('\\*', '')}${/[*:]$/.test(term) ? '' : String.raw`(?![\w-])`}`;
    return {
      ...asText(regex, `const style = '${term.replaceAll('*', '1')}';`, "const style = 'plain';"),
      languages: [],
    };
  }
  const tag = /^<([\w.]+) ?\/?>$/.exec(term)?.[1];
  if (tag) return asText(String.raw`<${escapeRegex(tag)}(?=[\s/>])${NOT_IN_COMMENT}`, `<${tag} />`);
  const decorator = /^(@(?!latest)[\w.]+)(?:\(\W*\))?$/.exec(term)?.[1];
  if (decorator) return asText(String.raw`(?<![\w'"])${escapeRegex(decorator)}(?![\w/-])${NOT_IN_COMMENT}`, decorator);
  const pragma = /^['"](use [a-z]+)['"];?$/.exec(term)?.[1];
  if (pragma) return asText(String.raw`^\s*['"]${pragma}['"]`, `'${pragma}';`);
  const named = namedImportRegex(term);
  if (named) return asText(named, term);
  const callee = /^[^(]+\(/.exec(term)?.[0];
  const rightCall = callee && allowed.find((other) => other.startsWith(callee) && !other.endsWith('()'));
  // "`now(UTC)`, not `now()`" is about the arguments, and a quoted one is only a sample.
  if (rightCall && term.endsWith('()'))
    return asText(String.raw`\b${escapeRegex(callee)}\s*\)${NOT_IN_COMMENT}`, term, rightCall);
  if (rightCall && /\(['"]/.test(term)) return undefined;
  const call = CALL.exec(term);
  if (call) return nameForm(call, target, languages, asText);
  const literal = literalRegex(term);
  return literal ? asText(`${literal}${NOT_IN_COMMENT}`, term.replace(/\.\.\.|…/g, 'value')) : undefined;
}

/** The name may be imported among others. */
function namedImportRegex(term: string): string | undefined {
  const [, module, name] = /^from ([\w.]+) import (\w+)$/.exec(term) ?? [];
  if (module) return String.raw`^\s*from ${escapeRegex(module)} import (?:\([^()]*|.*)\b${name}\b`;
  const [, member, source] = /^import \{ ?(\w+) ?\} from ['"]([^'"]+)['"];?$/.exec(term) ?? [];
  return source && String.raw`^import [^;'"]*\b${member}\b[^;'"]* from ['"]${escapeRegex(source)}['"]`;
}

function isModule({ term = '', verbs, noun }: Target): boolean {
  if (!/^[@\w.~][\w@./:*-]*$/.test(term)) return false;
  if (verbs.includes('import') || LIBRARIES.has(term) || /librar|package|module|crate|import|dependency/i.test(noun))
    return true;
  return (
    /^(?:@[a-z][\w-]*\/[\w./*-]+|node:\w+|[a-z][\w.]*(?:\/[\w-]+)+)$/.test(term) &&
    !(isPathLike(term) && /^(?:src|lib|app|docs|tests?)\//.test(term))
  );
}

function importForm(term: string, languages: string[]): CodeForm {
  const module = term.replace(/\/?\**$/, '');
  const name = escapeRegex(module);
  // A folder of the project is imported by a relative path or an alias, and a Go package by its whole address.
  const isLocal = term.endsWith('/') || /^src\//.test(module) || languages.join() === 'go';
  const quoted = isLocal ? String.raw`(?:[^'"\n]*/)?${name.replace(/^src\//, '')}` : `(?:node:)?${name}`;
  const byString = String.raw`(?:\b(?:from|import|require)\b[ (]*|^\t(?:[\w.]+ )?)['"]${quoted}(?:/[^'"\n]*)?['"]`;
  const dotted = escapeRegex(module.replace(/^src\//, '').replaceAll('/', '.'));
  const byName = [
    String.raw`^\s*(?:from|import|use|using) ${dotted}\b(?![\w-]| from\b)`,
    String.raw`^\s*(?:from \S+ )?import [\w, {]*\b${dotted}\b(?![\w-]| from\b|\.)`,
  ].join('|');
  const isPython = languages[0] === 'python' && /^[\w./]+$/.test(module);
  const line = (imported: string): string =>
    isPython ? `import ${imported.replace(/^src\//, '').replaceAll('/', '.')}` : `import "${imported}"`;
  const regex = /^[\w./]+$/.test(module) ? `${byString}|${byName}` : byString;
  return { languages, match: { text: regex }, bad: line(module), good: line(`${module}_other`) };
}

function nameForm(
  [, construct = '', dot = '', name = '', bang = '', wildcard, parentheses]: RegExpExecArray,
  { verbs, noun }: Target,
  languages: string[],
  asText: (regex: string, bad: string) => CodeForm,
): CodeForm | undefined {
  const isCall = Boolean(parentheses || bang || construct) || FUNCTIONS.has(name);
  const isPlainWord = /^[a-z]+$/.test(name) && !dot;
  const isSaidToBeCalled = verbs.includes('call') || /call|function|method/i.test(noun);
  if (!isCall && ((isPlainWord && !isSaidToBeCalled) || COMMONPLACE.test(name))) return undefined;
  // `get_*` is a way of naming, and would match every library's names too.
  if (wildcard && !/\W/.test(name)) return undefined;
  const written = `${construct}${dot}${name}${bang}`;
  const use = `${dot && 'value'}${written}${isCall || isPlainWord ? '()' : ''}`;
  const isParsed = languages.length > 0 && languages.every((language) => dialectOf(language));
  // A lone name may be a method as well as a function, which one pattern cannot say.
  const isWhole = Boolean(dot || bang || construct) || /\W/.test(name) || FUNCTIONS.has(name);
  if (isParsed && isCall && isWhole && !wildcard && !name.includes('$')) {
    const code = `${dot && '$VALUE'}${written}($$$)`;
    return {
      languages,
      match: { code },
      bad: inBody(use, languages),
      good: inBody(`report("${written}()")`, languages),
    };
  }
  const start = dot
    ? ''
    : FUNCTIONS.has(name)
      ? String.raw`(?<![\w.'"]|def |func |fn |function )`
      : String.raw`(?<![\w'"-])`;
  // Ruby calls need no parentheses.
  const needsParenthesis = (isCall || isPlainWord) && languages.join() !== 'ruby';
  const end = needsParenthesis ? String.raw`\s*[(${bang && '[{'}]` : String.raw`\b`;
  return asText(`${start}${escapeRegex(written)}${wildcard ? String.raw`\w*` : ''}${end}${NOT_IN_COMMENT}`, use);
}

function inBody(statement: string, [language]: string[]): string {
  if (language === 'go') return `func run() { ${statement} }`;
  if (language === 'rust') return `fn run() { ${statement}; }`;
  return language === 'java' ? `class Job { void run() { ${statement}; } }` : statement;
}

/** Any other snippet is matched as written, with free spacing, either quote, and `...` for anything. */
function literalRegex(term: string): string | undefined {
  const looksLikeCode =
    /[(){}[\]=:!<>#]|^(?:as|import|from|using|except|catch|extends|export|new|throw|raise|async) /.test(term);
  const isSampleComment = /^(?:\/\/|#) (?:\S+ ){4}/.test(term);
  if (!looksLikeCode || isSampleComment || !/[A-Za-z]{2}/.test(term) || term.length > MOST_LITERAL_CHARS)
    return undefined;
  // `#[allow()]` and `Optional[X]` stand for any argument.
  const parts = term
    .replace(/\(\)\]$/, '(...)]')
    .replace(/(?<=[[<(])[A-Z](?:, ?[A-Z])*(?=[\]>)]$)/, '...')
    .split(/\.\.\.|…/);
  const source = parts
    .map((part) =>
      escapeRegex(part.replace(/(?<=\w)=(?=[\w'"])/, ' = '))
        .replace(/ +/g, String.raw`\s*`)
        .replace(/['"]/g, `['"]`),
    )
    .join('.*');
  const loose = source.replace(/(?<=\bexcept\\s\*\w+):$/, String.raw`\b`);
  return `${/^\w/.test(term) ? String.raw`\b` : ''}${loose}${/\w$/.test(term) ? String.raw`\b` : ''}`;
}
