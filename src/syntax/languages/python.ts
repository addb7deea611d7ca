import type { Rule } from '../tree/query.js';
import { anyKind, HASH, importedWords, isOneOf } from './common.js';
import type { Language } from './language.js';

export const python: Language = {
  extensions: ['py', 'pyi', 'ipynb'],
  aliases: ['py'],
  isCode: true,
  comments: HASH,
  testNames: ['test_*', '*_test'],
  parser: { from: 'shipped', mark: 'µ' },
  splitsAtBlankLines: true,
  patterns: () => ({
    places: [
      { around: '…' },
      { around: '_(…)', also: /^[\w$]+=[^=]/ },
      { around: 'try:\n  pass\n…' },
      { around: 'if _:\n  pass\n…' },
      { around: '…\ndef _(): pass' },
      { around: '{…}', also: /^['"].*:/ },
    ],
    hasTwoQuotes: true,
    hasOptionalSemicolons: false,
    plainArguments: 'argument_list',
    blockOpener: ':',
    ruleBeside: callWithGenerator,
  }),
  constructs: () => ({
    loops: [
      'for_statement',
      'while_statement',
      'list_comprehension',
      'set_comprehension',
      'dictionary_comprehension',
      'generator_expression',
    ],
    tries: ['try_statement'],
    catches: ['except_clause', 'except_group_clause'],
    afterTries: ['else_clause', 'finally_clause'],
    functions: ['function_definition'],
    lambdas: ['lambda'],
    classes: ['class_definition'],
    decorators: ['decorator'],
    conditionals: ['if_statement', 'elif_clause', 'conditional_expression', 'while_statement', 'match_statement'],
    blocks: ['block', 'else_clause'],
    filter: 'if_clause',
    testDecorator: /^pytest\./,
  }),
  dialect: () => ({
    calls: ['call'],
    member: 'attribute',
    subscript: 'subscript',
    binaries: ['binary_operator', 'boolean_operator', 'comparison_operator'],
    strings: ['string', 'concatenated_string'],
    scalars: ['integer', 'float', 'true', 'false', 'none'],
    records: ['dictionary'],
    entries: ['pair', 'keyword_argument'],
    spreads: ['list_splat', 'dictionary_splat'],
    block: 'block',
    statementLists: ['module', 'block'],
    functions: ['function_definition', 'lambda'],
    imports: ['import_statement', 'import_from_statement', 'future_import_statement'],
    conditionals: ['if_statement', 'elif_clause', 'boolean_operator', 'conditional_expression', 'assert_statement'],
    truthTests: [
      { inside: anyKind('if_statement', 'elif_clause', 'while_statement', 'if_clause', 'not_operator') },
      { inside: anyKind('boolean_operator', 'assert_statement'), nthChild: 1 },
      { inside: { kind: 'boolean_operator', inside: { kind: 'if_statement' } } },
      { inside: { kind: 'conditional_expression' }, nthChild: 2 },
    ],
    writes: [{ kind: 'assignment', field: 'left' }, { kind: 'delete_statement' }],
    binding: { has: { pattern: '$NAME = $_' } },
    namesImportedBy: importedWords,
    isWellKnown: isOneOf(`
      os re sys json time datetime math random shutil subprocess posixpath ntpath pickle
      yaml logging asyncio hashlib tempfile urllib itertools shlex requests httpx np pd`),
    isPrivate: () => false,
    emptyBlock: '...',
    frames: [],
  }),
};

/** A generator that is a call's only argument takes the place of the list, as in `sum(x for x in xs)`. */
function callWithGenerator(fragment: string, kind: string): Rule | undefined {
  const [, callee, argument = ''] = /^([\w$.]+)\((\$\$\$\w*|\$[A-Z_][A-Z0-9_]*)\)$/.exec(fragment) ?? [];
  if (!callee || kind !== 'call') return undefined;
  const generator = {
    field: 'arguments',
    kind: 'generator_expression',
    ...(argument[1] !== '$' && { pattern: argument }),
  };
  return { kind, all: [{ has: generator }, { has: { field: 'function', pattern: callee } }] };
}
