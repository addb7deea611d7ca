import type { Rule } from '../../../syntax/tree/query.js';
import type { FileDialect } from '../syntax/dialects.js';

export const LEAVES = /\b(return|throw|raise|continue|break|panic|[Ee]xit|Fatal\w*)\b/;

/** `not` holds for code inside a conditional whose head contains `test`, or after one that leaves or repairs `$OBJ`. */
export function guardRule(test: Rule, dialect: FileDialect): { not: Rule; utils: Record<string, Rule> } {
  const settles = [
    { regex: LEAVES.source },
    { has: { stopBy: 'end', pattern: '$OBJ = $_' } },
    ...(dialect.conditionals.includes('assert_statement') ? [{ kind: 'assert_statement' }] : []),
  ];
  const earlier = { stopBy: 'end', matches: 'guard', any: settles };
  return {
    not: { inside: { stopBy: 'end', any: [{ matches: 'guard' }, { follows: earlier }] } },
    utils: {
      guard: {
        any: dialect.conditionals.map((kind) => ({ kind })),
        has: { stopBy: { kind: dialect.block }, ...test },
      },
    },
  };
}
