/** An ast-grep rule, as JSON. */
export type Rule = { [key: string]: unknown };

/** Made by `compileQuery`. */
export interface CodeQuery {
  rule: Rule;
  constraints?: Record<string, Rule>;
  utils?: Record<string, Rule>;
  /** Of each of these lists, a file that matches holds at least one string. */
  literals: string[][];
  /** The names of its single metavariables, and of those written with `$$$`. */
  singles: string[];
  lists: string[];
}

/** False only when `query` cannot match in `text`. */
export function mayHold(query: CodeQuery, text: string): boolean {
  return query.literals.every((options) => options.some((literal) => text.includes(literal)));
}
