/** Nobody types a longer one, and estimating its cost takes time too. */
const LONGEST_REGEX = 1000;

export type RegexDialect = 'basic' | 'extended' | 'perl';

const CLASSES: Record<string, string> = {
  alpha: 'A-Za-z',
  digit: '0-9',
  alnum: 'A-Za-z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  space: '\\s',
  blank: ' \\t',
};
const TOKEN = /\\.|\[\^?\]?(?:\[:\w{1,8}:\]|[^\]]){0,200}\]|./gs;
const OPERATORS = '(){}|+?';
/** A regex whose worst case is longer is not tried, and the edit's result is unknown. */
const MOST_STEPS = 5e7;

/** The same regex in JavaScript; undefined unless it surely means the same and is surely quick on `lines`. */
export function toRegex(
  written: string,
  dialect: RegexDialect,
  flags: string,
  lines: readonly string[],
): RegExp | undefined {
  if (written === '' || written.length > LONGEST_REGEX) return undefined;
  const tokens = (written.match(TOKEN) ?? []).map((token, at, all) => translate(token, dialect, at, all));
  if (tokens.includes(undefined)) return undefined;
  const isRepeat = (token: string | undefined): boolean => /^[*+{]$/.test(token ?? '');
  if (tokens.some((token, at) => token === ')' && isRepeat(tokens[at + 1]))) return undefined;
  const choices = 2 ** tokens.filter((token) => token === '?' || token === '|').length;
  const degree = tokens.filter(isRepeat).length + 1;
  if (lines.reduce((steps, line) => steps + choices * (line.length / degree + 1) ** degree, 0) > MOST_STEPS)
    return undefined;
  try {
    return new RegExp(tokens.join(''), flags);
  } catch {
    return undefined;
  }
}

function translate(token: string, dialect: RegexDialect, at: number, all: readonly string[]): string | undefined {
  if (token.length > 2 || token === '[]') return bracket(token, dialect);
  const letter = token.at(-1) ?? '';
  const isEscaped = token.length === 2;
  if (dialect === 'basic' && OPERATORS.includes(letter)) return isEscaped ? letter : `\\${letter}`;
  if (isEscaped && /[<>`']/.test(letter) && dialect !== 'perl') return /[<>]/.test(letter) ? '\\b' : undefined;
  if (isEscaped && /[A-Za-z]/.test(letter))
    return (dialect === 'perl' ? /[bsSwWtdD]/ : /[bsSwWt]/).test(letter) ? token : undefined;
  if (dialect === 'perl') return /^[$@]$/.test(token) && /[\w{]/.test(all[at + 1] ?? '') ? undefined : token;
  if (dialect === 'basic' && token === '^' && at > 0 && !/^\\[(|]$/.test(all[at - 1] ?? '')) return '\\^';
  if (dialect === 'basic' && token === '$' && !/^\\[)|]$/.test(all[at + 1] ?? '\\)')) return '\\$';
  return token;
}

function bracket(token: string, dialect: RegexDialect): string | undefined {
  const body = token.slice(1, -1).replace(/\[:(\w+):\]/g, (whole, name: string) => CLASSES[name] ?? whole);
  // A backslash between brackets is itself in POSIX and an escape in JavaScript.
  if (body.includes('[:') || (dialect !== 'perl' && /\\(?!t)/.test(token))) return undefined;
  return `[${body.replace(']', '\\]')}]`;
}
