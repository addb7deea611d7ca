import { re } from '../../grammar/pattern.js';
import { SCRIPT_LANGUAGES } from '../../vocabulary.js';
import { type CodeIdiom, IN_CODE_ONLY, text, tree } from './idiom.js';

const JS = SCRIPT_LANGUAGES;
const TS = ['typescript'];
const ANY_TYPE = { kind: 'predefined_type', regex: '^any$' };

/** Those of JavaScript and TypeScript alone. */
export const SCRIPT_IDIOMS: CodeIdiom[] = [
  {
    name: '`any`',
    words: re`any(?= types?\b| in\b| unless\b| ?$| ?[,;—(])`,
    code: /^(?:: ?)?any$/,
    forms: [tree(TS, ANY_TYPE, 'let value: any;', 'let many: unknown;')],
  },
  {
    name: '`as any`',
    words: re`as any`,
    code: /^as any$/,
    forms: [tree(TS, '$VALUE as any', 'send(value as any);', 'send(value as Order);')],
  },
  {
    name: 'type assertions',
    words: re`type (?:assertions?|cast(?:s|ing)?)`,
    code: /^as(?: [A-Z]\w*)?$/,
    forms: [
      tree(
        TS,
        { kind: 'as_expression', not: { regex: 'as const$' } },
        'send(value as Order);',
        "const sizes = ['s'] as const;",
      ),
    ],
  },
  {
    name: 'non-null assertions',
    words: re`non-?null assertions?`,
    code: /^!$/,
    forms: [tree(TS, { kind: 'non_null_expression' }, 'send(order!.id);', 'send(!order?.id);')],
  },
  {
    name: 'enums',
    words: re`(?:typescript |ts )?enums?`,
    code: /^enums?$/,
    forms: [tree(TS, { kind: 'enum_declaration' }, 'enum Size { Small }', "type Size = 'small';")],
  },
  {
    name: '`const enum`',
    words: re`const enums?`,
    code: /^const enums?$/,
    forms: [
      tree(TS, { kind: 'enum_declaration', regex: '^const' }, 'const enum Size { Small }', 'enum Size { Small }'),
    ],
  },
  {
    name: 'namespaces',
    words: re`(?:typescript|ts) namespaces?`,
    code: /^namespace$/,
    forms: [tree(TS, { kind: 'internal_module' }, 'namespace Shop {}', "const namespace = 'shop';")],
  },
  {
    name: 'interfaces',
    words: IN_CODE_ONLY,
    code: /^interface$/,
    forms: [tree(TS, { kind: 'interface_declaration' }, 'interface Order {}', 'type Order = {};')],
  },
  {
    name: 'default exports',
    words: re`default exports?|export default`,
    code: /^export default\b/,
    forms: [text(JS, /^\s*export\s+default\b/, 'export default function run() {}', 'export function run() {}')],
  },
  {
    name: 'barrel files',
    words: re`barrel(?: files?| exports?| re-exports?|s)`,
    forms: [text(JS, /^export (?:\*|\{[^{}]*\}) from ['"]\./, "export * from './cart';", 'export const cart = [];')],
  },
  {
    name: 'CommonJS',
    words: re`commonjs|cjs`,
    code: /^require(?:\(\W*\))?$/,
    forms: [tree(JS, 'require($NAME)', "const shop = require('shop');", "import shop from 'shop';")],
  },
  {
    name: 'console logging',
    words: re`console(?: log(?:s|ging)?|(?= statements| calls))`,
    code: /^console(?:\.\*)?$/,
    forms: [tree(JS, 'console.$METHOD($$$)', 'console.log(total);', 'logger.info(total);')],
  },
  {
    name: '`debugger`',
    words: re`debugger(?= statements?)`,
    code: /^debugger;?$/,
    forms: [tree(JS, { kind: 'debugger_statement' }, 'debugger;', 'tools.debugger = true;')],
  },
  {
    name: 'loose equality',
    words: re`loose equality`,
    code: /^[=!]=$/,
    forms: [
      tree(
        JS,
        { any: [{ pattern: '$A == $B' }, { pattern: '$A != $B' }] },
        'if (a == b) run();',
        'if (a === b) run();',
      ),
    ],
  },
  {
    name: 'nested ternaries',
    words: re`nest(?:ed)? ternar(?:y|ies)(?: expressions?)?`,
    forms: [
      tree(
        JS,
        { kind: 'ternary_expression', has: { kind: 'ternary_expression' } },
        'const n = a ? 1 : b ? 2 : 3;',
        'const n = a ? 1 : 2;',
      ),
    ],
  },
  {
    name: 'promise chains',
    words: re`(?:promise|then) chain(?:s|ing)`,
    forms: [tree(JS, '$PROMISE.then($$$)', 'load().then(show);', 'show(await load());')],
  },
  {
    name: 'class components',
    words: re`(?:react )?class(?:-based)? components?`,
    forms: [
      text(
        JS,
        /\bclass \w+ extends (?:React\.)?(?:Pure)?Component\b/,
        'class Cart extends React.Component {}',
        'function Cart() {}',
      ),
    ],
  },
  {
    name: 'focused tests',
    words: re`focused tests`,
    code: /^\.only(?:\(\))?$/,
    forms: [text(JS, /\b(?:it|test|describe)\.only\b/, "it.only('adds', run);", "it('only adds', run);")],
  },
];
