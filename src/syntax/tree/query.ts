/** An ast-grep rule, as JSON. */
export type Rule = { [key: string]: unknown };

export interface CodeQuery {
  rule: Rule;
  constraints?: Record<string, Rule>;
  utils?: Record<string, Rule>;
  /** Of each of these lists, a file that matches holds at least one string. */
  literals: string[][];
}
