// What each grammar calls the constructs that fixes touch. A new language is one entry here.
import { languageOf } from '../../../syntax/tree/languages.js';
import type { Rule } from '../../../syntax/tree/query.js';

export interface Dialect {
  language: string;
  calls: string[];
  member: string;
  subscript: string;
  /** Operators with two operands. */
  binaries: string[];
  /** Literals of keys and values, and one key with its value. */
  records: string[];
  entries: string[];
  /** An argument that stands for many. */
  spreads: string[];
  block: string;
  functions: string[];
  imports: string[];
  /** Constructs that can hold a guard in their head. */
  conditionals: string[];
  /** Each matches a value that is tested for truth. */
  truthTests: Rule[];
  /** Where a value is written or removed, and not read. */
  writes: Rule[];
  /** A statement that gives `$NAME` a value. */
  binding: Rule;
  /** Names that mean the same in every file, imported or not. */
  builtIn: RegExp;
  /** What an example may need around it to parse. `…` is the example. */
  frames: string[];
}

const words = (list: string): RegExp => new RegExp(`^(?:${list.replaceAll(' ', '|')})$`);
const kinds = (list: string): Rule[] => list.split(' ').map((kind) => ({ kind }));
const DECLARATOR: Rule = { has: { kind: 'variable_declarator', has: { field: 'name', pattern: '$NAME' } } };

const PYTHON: Dialect = {
  language: 'python',
  calls: ['call'],
  member: 'attribute',
  subscript: 'subscript',
  binaries: ['binary_operator', 'boolean_operator', 'comparison_operator'],
  records: ['dictionary'],
  entries: ['pair', 'keyword_argument'],
  spreads: ['list_splat', 'dictionary_splat'],
  block: 'block',
  functions: ['function_definition', 'lambda'],
  imports: ['import_statement', 'import_from_statement', 'future_import_statement'],
  conditionals: ['if_statement', 'elif_clause', 'boolean_operator', 'conditional_expression', 'assert_statement'],
  truthTests: [
    { inside: { any: kinds('if_statement elif_clause while_statement if_clause not_operator') } },
    { inside: { any: kinds('boolean_operator assert_statement') }, nthChild: 1 },
    { inside: { kind: 'boolean_operator', inside: { kind: 'if_statement' } } },
    { inside: { kind: 'conditional_expression' }, nthChild: 2 },
  ],
  writes: [{ kind: 'assignment', field: 'left' }, { kind: 'delete_statement' }],
  binding: { has: { pattern: '$NAME = $_' } },
  builtIn: words(
    'os re sys json time datetime math random shutil subprocess posixpath ntpath pickle yaml logging asyncio hashlib tempfile urllib itertools shlex requests httpx np pd',
  ),
  frames: [],
};

const JAVASCRIPT: Dialect = {
  language: 'javascript',
  calls: ['call_expression', 'new_expression'],
  member: 'member_expression',
  subscript: 'subscript_expression',
  binaries: ['binary_expression'],
  records: ['object'],
  entries: ['pair', 'shorthand_property_identifier'],
  spreads: ['spread_element'],
  block: 'statement_block',
  functions: ['function_declaration', 'function_expression', 'arrow_function', 'method_definition'],
  imports: ['import_statement'],
  conditionals: ['if_statement', 'binary_expression', 'ternary_expression'],
  truthTests: [
    { inside: { kind: 'parenthesized_expression', inside: { kind: 'if_statement' } } },
    { inside: { kind: 'ternary_expression', field: 'condition' } },
    { inside: { pattern: '!$_' } },
    { inside: { any: [{ pattern: '$_ || $_' }, { pattern: '$_ && $_' }], field: 'left' } },
    { inside: { pattern: '$_ && $_', inside: { kind: 'parenthesized_expression', inside: { kind: 'if_statement' } } } },
  ],
  writes: [{ kind: 'assignment_expression', field: 'left' }, { pattern: 'delete $_' }],
  binding: DECLARATOR,
  builtIn: words(
    'JSON Math Object Array Number String Date Promise Reflect Buffer console process window document crypto fs path os axios',
  ),
  frames: ['class Example {\n  …\n}', 'const example = {\n  …\n}'],
};

const TYPESCRIPT: Dialect = {
  ...JAVASCRIPT,
  language: 'typescript',
  frames: [...JAVASCRIPT.frames, 'interface Example {\n  …\n}', 'function example(…) {}'],
};

const GO: Dialect = {
  language: 'go',
  calls: ['call_expression'],
  member: 'selector_expression',
  subscript: 'index_expression',
  binaries: ['binary_expression'],
  records: ['literal_value'],
  entries: ['keyed_element'],
  spreads: ['variadic_argument'],
  block: 'block',
  functions: ['function_declaration', 'method_declaration', 'func_literal'],
  imports: ['import_declaration'],
  conditionals: ['if_statement', 'binary_expression'],
  truthTests: [],
  writes: [{ kind: 'expression_list', inside: { kind: 'assignment_statement', field: 'left' } }],
  binding: { pattern: '$NAME := $_' },
  builtIn: words(
    'os io ioutil fmt errors strings strconv bytes time path filepath regexp context http url json sort math rand sync exec reflect',
  ),
  frames: ['func example() {\n\t…\n}', 'type Example struct {\n\t…\n}', 'func example(…) {}'],
};

const JAVA: Dialect = {
  language: 'java',
  calls: ['method_invocation', 'object_creation_expression'],
  member: 'field_access',
  subscript: 'array_access',
  binaries: ['binary_expression'],
  records: [],
  entries: [],
  spreads: [],
  block: 'block',
  functions: ['method_declaration', 'constructor_declaration', 'lambda_expression'],
  imports: ['import_declaration'],
  conditionals: ['if_statement', 'binary_expression', 'ternary_expression'],
  truthTests: [],
  writes: [{ kind: 'assignment_expression', field: 'left' }],
  binding: DECLARATOR,
  builtIn: /^[A-Z][a-z]\w*$/,
  frames: ['class Example {\n  …\n}', 'Object example = …;', 'class Example {\n  void run(…) {}\n}'],
};

const RUST: Dialect = {
  language: 'rust',
  calls: ['call_expression'],
  member: 'field_expression',
  subscript: 'index_expression',
  binaries: ['binary_expression'],
  records: [],
  entries: ['field_initializer'],
  spreads: [],
  block: 'block',
  functions: ['function_item', 'closure_expression'],
  imports: ['use_declaration'],
  conditionals: ['if_expression', 'binary_expression', 'expression_statement'],
  truthTests: [],
  writes: [{ kind: 'assignment_expression', field: 'left' }],
  binding: { kind: 'let_declaration', has: { field: 'pattern', pattern: '$NAME' } },
  builtIn: words('std'),
  frames: ['fn example() {\n    …\n}', 'struct Example {\n    …\n}', 'fn example(…) {}'],
};

const DIALECTS = [PYTHON, JAVASCRIPT, TYPESCRIPT, GO, JAVA, RUST];

export function dialectOf(path: string): Dialect | undefined {
  // A notebook's code is not the text of its file.
  const language = path.endsWith('.ipynb') ? undefined : languageOf(path);
  return DIALECTS.find((dialect) => dialect.language === language);
}
