// Leaves out the code that does not run, or cannot be known to.
import type { InlineLanguage, Token } from './tokens.js';

export const DEFINES = /^(?:def|function|sub)$/;
export const OPENS_FUNCTION = /^(?:=>|function|lambda)$/;
const BRANCHES = /^(?:if|elif|elsif|else|unless|match|switch|case)$/;
/** Such a program does one of many things, as its arguments or its environment say. */
const TAKES_ORDERS = /\b(?:argv|argparse|click|typer|environ|getenv|ENV|process\.env|Deno\.args|parseArgs)\b/i;
/** The test by which a file finds that it is the program. */
const IS_MAIN = /^(?:__name__|main|__FILE__)$/;

export const endsStatement = (token: Token | undefined): boolean =>
  !token || token.kind === 'line' || token.value === ';';

/**
 * As in the shell, a function that is only defined does not run. Of a file that takes orders, nothing is certain but what
 * stands outside any branch, at the top or in `main`.
 */
export function withoutIdleCode(
  all: readonly Token[],
  code: string,
  language: InlineLanguage,
  isFile: boolean,
): Token[] {
  const mentions = new Map<string, number>();
  for (const [name] of code.matchAll(/[\w$]+/g)) mentions.set(name, (mentions.get(name) ?? 0) + 1);
  const takesOrders = isFile && TAKES_ORDERS.test(code);
  const isIdle = (name: Token | undefined): boolean =>
    name?.kind === 'name' && (mentions.get(name.value) === 1 || (takesOrders && name.value !== 'main'));
  const isIndented = language === 'python' || language === 'ruby';

  function keep(tokens: readonly Token[]): Token[] {
    const kept: Token[] = [];
    let indent = 0;
    for (let at = 0; at < tokens.length; ) {
      const token = tokens[at] as Token;
      const word = token.kind === 'name' ? token.value : '';
      const head = word ? tokens.slice(at + 1, at + 5) : [];
      if (token.kind === 'line') indent = token.indent;
      const isBranch =
        takesOrders && BRANCHES.test(word) && head[0]?.value !== '=' && (!isIndented || endsStatement(tokens[at - 1]));
      if ((DEFINES.test(word) && isIdle(head[0])) || (isBranch && !asksIfMain(head)))
        at = isIndented ? afterIndented(tokens, at, indent) : afterBraces(tokens, at);
      else if (head[0]?.value === '=' && head.some(({ value }) => OPENS_FUNCTION.test(value)) && isIdle(token))
        at = afterStatement(tokens, at);
      else {
        kept.push(token.kind === 'group' ? { ...token, tokens: keep(token.tokens) } : token);
        at++;
      }
    }
    return kept;
  }
  return keep(all);
}

function asksIfMain([first]: readonly Token[]): boolean {
  return (first?.kind === 'group' && first.value === '(' ? first.tokens : [first]).some((token) =>
    IS_MAIN.test(token?.value ?? ''),
  );
}

export function afterStatement(tokens: readonly Token[], from: number): number {
  let at = from;
  while (!endsStatement(tokens[at])) at++;
  return at;
}

function afterIndented(tokens: readonly Token[], from: number, indent: number): number {
  for (let at = from; at < tokens.length; at++) {
    const token = tokens[at];
    // A blank line has no depth.
    if (token?.kind === 'line' && token.indent <= indent && tokens[at + 1]?.kind !== 'line') return at;
  }
  return tokens.length;
}

/** Past the block that follows a head, or past its one statement. */
function afterBraces(tokens: readonly Token[], from: number): number {
  let at = from;
  while (tokens[at]?.value !== '{' && !endsStatement(tokens[at])) at++;
  const hasBodyBelow = tokens[at]?.kind === 'line' && at - from <= 3;
  if (hasBodyBelow) at++;
  return tokens[at]?.value === '{' ? at + 1 : hasBodyBelow ? afterStatement(tokens, at) : at;
}
