// How patterns are read in the languages whose parsers the user installs.
import type { Rule } from '../tree/query.js';
import { CATCH_CLAUSE } from './common.js';
import type { PatternReading, Place } from './language.js';

function reading(places: (string | Place)[], more: Partial<PatternReading> = {}): PatternReading {
  return {
    places: places.map((place) => (typeof place === 'string' ? { around: place } : place)),
    hasTwoQuotes: false,
    hasOptionalSemicolons: false,
    ...more,
  };
}

/** At the top of a file, `f(a)` would be a declaration, so a function's body comes first. */
export const cpp = (): PatternReading =>
  reading([
    { around: 'void a() { try {} … }', only: CATCH_CLAUSE },
    'void a() { return …; }',
    'void a() { … }',
    'void a() { …; }',
    '…\n',
    'struct A { … };',
  ]);

export const csharp = (): PatternReading =>
  reading([
    { around: 'class A { void a() { try {} … } }', only: CATCH_CLAUSE },
    { around: '…', only: /^(?:using [^(=]*$|namespace )/ },
    { around: '…;', only: /^using [^(=]*$/ },
    { around: '… class A {}', only: /^\[.*\]$/ },
    'class A { object a = …; }',
    { around: 'class A { … }', only: /^(?:public|private|protected|internal|static|async|override)\b/ },
    'class A { void a() { … } }',
    'class A { void a() { …; } }',
    'class A { … }',
  ]);

export const kotlin = (): PatternReading =>
  reading([{ around: 'val a = try {} …\n', only: CATCH_CLAUSE }, '…\n', '… fun a() {}\n', 'class A {\n…\n}\n']);

/** In capitals as metavariables are. The grammar allows a space after the `$`, and ast-grep then leaves them alone. */
const SUPERGLOBAL = /(?<!\$)\$(?=(?:_(?:GET|POST|REQUEST|COOKIE|SESSION|SERVER|FILES|ENV)|GLOBALS)\b)/g;

export const php = (): PatternReading =>
  reading(
    [
      { around: '<?php try {} …', only: CATCH_CLAUSE },
      '<?php …;',
      '<?php class A { … }',
      '<?php class A { …; }',
      '<?php … class A {}',
    ],
    { hasTwoQuotes: true, respell: (fragment) => fragment.replace(SUPERGLOBAL, '$ ') },
  );

export const ruby = (): PatternReading =>
  reading([{ around: 'begin\n…\nend', only: /^(?:rescue|ensure)\b/ }, '…', 'a(…)'], {
    hasTwoQuotes: true,
    ruleFor: rubyCall,
  });

/** Ruby's calls may leave out their parentheses, and without arguments even the space. */
function rubyCall(fragment: string): Rule | undefined {
  const [, callee, list = ''] =
    /^((?:[\w$:.&?!@]|\([^()]*\)(?=[.&]))+)\(((?:[^()]|\([^()]*\))+)\)$/.exec(fragment) ?? [];
  // After a space, these would open a block, an index or an operation.
  if (!callee || /^[{[(*&/%<+-]/.test(list)) return undefined;
  const call = (context: string): Rule => ({ pattern: { context, selector: 'call' } });
  // With no parenthesis to end the list, ast-grep would let any further argument pass.
  const count = list.replace(/\([^()]*\)|\[[^\]]*\]|\{[^}]*\}|"[^"]*"|'[^']*'/g, '').split(',').length;
  const noMore = list.includes('$$$') ? {} : { not: { has: { field: 'arguments', has: { nthChild: count + 1 } } } };
  const bare = /^\$\$\$\w*$/.test(list) && callee.includes('.') ? [call(callee)] : [];
  return { any: [call(fragment), { ...call(`${callee} ${list}`), ...noMore }, ...bare] };
}

export const swift = (): PatternReading =>
  reading([{ around: 'do {} …', only: CATCH_CLAUSE }, '…', '… func a() {}', 'class A {\n…\n}']);
