// JavaScript, and TypeScript with its two grammars, which extend JavaScript's.
import { CATCH_CLAUSE, importedWords, isOneOf, KEY_AND_VALUE, SLASHES } from './common.js';
import type { Dialect, Language, PatternReading, Place } from './language.js';

export const javascript: Language = {
  extensions: ['js', 'jsx', 'mjs', 'cjs'],
  aliases: ['js', 'jsx', 'node'],
  isCode: true,
  comments: SLASHES,
  testNames: ['*.test', '*.spec'],
  parser: { from: 'ast-grep', name: 'JavaScript', mark: '$' },
  splitsAtBlankLines: true,
  patterns: () => patternsWith(jsxPlaces()),
  constructs: () => ({
    loops: ['for_statement', 'for_in_statement', 'while_statement', 'do_statement'],
    tries: ['try_statement'],
    catches: ['catch_clause'],
    afterTries: ['finally_clause'],
    functions: ['function_declaration', 'generator_function_declaration', 'method_definition'],
    lambdas: ['arrow_function', 'function_expression', 'generator_function'],
    classes: ['class_declaration', 'abstract_class_declaration', 'class'],
    decorators: ['decorator'],
    conditionals: ['if_statement', 'ternary_expression', 'while_statement', 'switch_statement'],
    blocks: ['statement_block', 'else_clause'],
    testCall: /^(?:it|test|describe)(?:\.\w+)*[(`]/,
  }),
  dialect: () => dialectWith({ statementLists: [] }),
};

export const typescript: Language = {
  ...javascript,
  extensions: ['ts', 'tsx', 'mts', 'cts'],
  aliases: ['ts'],
  parser: { from: 'ast-grep', name: 'TypeScript', mark: '$' },
  patterns: () => patternsWith(typePlaces()),
  dialect: () => dialectWith({ statementLists: ['enum_body', 'interface_body'] }),
};

export const tsx: Language = {
  ...typescript,
  extensions: ['tsx'],
  aliases: [],
  parser: { from: 'ast-grep', name: 'Tsx', mark: '$' },
  patterns: () => patternsWith([...typePlaces(), ...jsxPlaces()]),
};

function patternsWith(more: Place[]): PatternReading {
  return {
    places: [
      { around: 'try {} …', only: CATCH_CLAUSE },
      { around: '…' },
      { around: '_ = (…)', also: /^\{.*:/s },
      { around: '_ = {…}', also: KEY_AND_VALUE },
      { around: 'class _ {…}' },
      { around: 'class _ { …\n_() {} }' },
      { around: 'switch (_) {…}' },
      { around: 'if (_) {} …' },
      ...more,
    ],
    hasTwoQuotes: true,
    hasOptionalSemicolons: true,
    plainArguments: 'arguments',
  };
}

function typePlaces(): Place[] {
  return [
    { around: 'function _(…) {}', also: KEY_AND_VALUE },
    { around: 'interface _ {…}', also: KEY_AND_VALUE },
    { around: 'let …', also: KEY_AND_VALUE },
    { around: 'type _ = …', also: /^(?:any|unknown|never|object|[A-Z][\w.]*|[\w.]+<.*>|[\w$]+\[\])$/ },
    { around: 'let _…' },
  ];
}

function jsxPlaces(): Place[] {
  const openingTag = /^<[^<>]*[^/<>]>$/;
  return [
    { around: '<_ … />', also: /^[\w-]+=["'{]/ },
    { around: '…</_>', also: openingTag, only: openingTag },
  ];
}

function dialectWith(more: Pick<Dialect, 'statementLists'>): Dialect {
  const inCondition = { inside: { kind: 'parenthesized_expression', inside: { kind: 'if_statement' } } };
  return {
    calls: ['call_expression', 'new_expression'],
    member: 'member_expression',
    subscript: 'subscript_expression',
    binaries: ['binary_expression'],
    strings: ['string', 'template_string', 'regex'],
    scalars: ['number', 'true', 'false', 'null', 'undefined'],
    records: ['object'],
    entries: ['pair', 'shorthand_property_identifier'],
    spreads: ['spread_element'],
    block: 'statement_block',
    statementLists: ['program', 'statement_block', 'class_body', 'switch_body', ...more.statementLists],
    functions: ['function_declaration', 'function_expression', 'arrow_function', 'method_definition'],
    imports: ['import_statement'],
    conditionals: ['if_statement', 'binary_expression', 'ternary_expression'],
    truthTests: [
      inCondition,
      { inside: { kind: 'ternary_expression', field: 'condition' } },
      { inside: { pattern: '!$_' } },
      { inside: { any: [{ pattern: '$_ || $_' }, { pattern: '$_ && $_' }], field: 'left' } },
      { inside: { pattern: '$_ && $_', ...inCondition } },
    ],
    writes: [{ kind: 'assignment_expression', field: 'left' }, { pattern: 'delete $_' }],
    binding: { has: { kind: 'variable_declarator', has: { field: 'name', pattern: '$NAME' } } },
    namesImportedBy: importedWords,
    isWellKnown: isOneOf(`
      JSON Math Object Array Number String Date Promise Reflect Buffer
      console process window document crypto fs path os axios`),
    isPrivate: () => false,
    emptyBlock: '{}',
    frames: ['class Example {\n  …\n}', 'const example = {\n  …\n}'],
  };
}
