import { escapeRegex } from '../text.js';
import { isOneOf, KEY_AND_VALUE, SLASHES } from './common.js';
import type { Language } from './language.js';

const BUILT_IN_FUNCTION =
  /^(?:append|cap|clear|close|copy|delete|len|make|max|min|new|panic|string|byte|rune|(?:u?int|float)\d*)$/;

export const go: Language = {
  extensions: ['go'],
  aliases: ['golang'],
  isCode: true,
  comments: SLASHES,
  testNames: ['*_test'],
  parser: { from: 'shipped', mark: 'µ' },
  splitsAtBlankLines: true,
  patterns: () => ({
    places: [
      { around: 'package _\n…\n', only: /^(?:func\s+[\w$(]|import\b|type\b)/ },
      { around: 'func _() {\n…\n}' },
      { around: 'type _ struct {\n…\n}' },
      { around: 'var _ = _{…}\n', also: KEY_AND_VALUE },
      { around: 'var _ …\n', also: /^(?:interface\s*\{\s*\}|any|[a-z]\w*\.[A-Z]\w*)$/ },
      { around: 'func _() { switch {\n…\n} }' },
      { around: '…\n' },
    ],
    hasTwoQuotes: false,
    hasOptionalSemicolons: false,
    plainArguments: 'argument_list',
    // Imports usually stand in a group, where the keyword is not beside the path.
    ruleFor(fragment) {
      const path = /^import\s+("[^"$]+")$/.exec(fragment)?.[1];
      return path ? { kind: 'import_spec', has: { field: 'path', regex: `^${escapeRegex(path)}$` } } : undefined;
    },
  }),
  constructs: () => ({
    loops: ['for_statement'],
    tries: [],
    catches: [],
    afterTries: [],
    functions: ['function_declaration', 'method_declaration'],
    lambdas: ['func_literal'],
    classes: [],
    decorators: [],
    conditionals: ['if_statement', 'expression_switch_statement', 'type_switch_statement'],
    blocks: ['block', 'statement_list'],
    filter: 'binary_expression',
  }),
  dialect: () => ({
    calls: ['call_expression'],
    member: 'selector_expression',
    subscript: 'index_expression',
    binaries: ['binary_expression'],
    strings: ['interpreted_string_literal', 'raw_string_literal'],
    scalars: ['int_literal', 'float_literal', 'true', 'false', 'nil'],
    records: ['literal_value'],
    entries: ['keyed_element'],
    spreads: ['variadic_argument'],
    block: 'block',
    statementLists: ['source_file', 'block', 'statement_list', 'field_declaration_list'],
    functions: ['function_declaration', 'method_declaration', 'func_literal'],
    imports: ['import_declaration'],
    conditionals: ['if_statement', 'binary_expression'],
    truthTests: [],
    writes: [{ kind: 'expression_list', inside: { kind: 'assignment_statement', field: 'left' } }],
    binding: { pattern: '$NAME := $_' },
    // An alias, or the last step of a path that is not a major version.
    namesImportedBy: (statement) => statement.match(/\w+(?=(?:\/v\d+)?"\s*(?:\/\/.*)?$| +")/gm) ?? [],
    isWellKnown: isOneOf(`
      os io ioutil fmt errors strings strconv bytes time path filepath regexp
      context http url json sort math rand sync exec reflect`),
    isPrivate: (name) => /^[a-z]/.test(name) && !BUILT_IN_FUNCTION.test(name),
    emptyBlock: '{}',
    frames: ['func example() {\n\t…\n}', 'type Example struct {\n\t…\n}'],
  }),
};
