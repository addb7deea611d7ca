import { anyKind, HASH, importedWords, isOneOf } from './common.js';
import type { Language } from './language.js';

export const python: Language = {
  extensions: ['py', 'pyi', 'ipynb'],
  aliases: ['py'],
  isCode: true,
  comments: HASH,
  testNames: ['test_*', '*_test'],
  parser: { from: 'shipped pack', mark: 'µ' },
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
    blockOpener: ':',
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
