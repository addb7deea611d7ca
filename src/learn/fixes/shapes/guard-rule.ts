import type { Rule } from '../../../syntax/tree/query.js';
import type { Dialect } from '../syntax/dialects.js';

/** `not` holds for code inside, or after, a conditional whose head contains `test`. */
export function guardRule(test: Rule, dialect: Dialect): { not: Rule; utils: Record<string, Rule> } {
  const guard = { matches: 'guard' };
  return {
    not: { inside: { stopBy: 'end', any: [guard, { follows: { stopBy: 'end', ...guard } }] } },
    utils: {
      guard: {
        any: dialect.conditionals.map((kind) => ({ kind })),
        has: { stopBy: { kind: dialect.block }, ...test },
      },
    },
  };
}
