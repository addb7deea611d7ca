import { re } from '../../grammar/pattern.js';
import { SCRIPT_LANGUAGES } from '../../vocabulary.js';
import { type CodeIdiom, IN_CODE_ONLY, text, tree } from './idiom.js';
import { SCRIPT_IDIOMS } from './script.js';

const JS = SCRIPT_LANGUAGES;
const PY = ['python'];
const IN_FUNCTION = { inside: { kind: 'function_definition', stopBy: 'end' } };
const PYTHON_IMPORT = [{ kind: 'import_statement' }, { kind: 'import_from_statement' }];
/** A rule with a word of its own spares parsing the text that lacks the word. */
const HOLDS_IMPORT = { regex: 'import' };

export const CODE_IDIOMS: CodeIdiom[] = [
  ...SCRIPT_IDIOMS,
  {
    name: 'force unwrapping',
    words: re`force[- ]unwrap(?:s|ping)?(?: optionals)?`,
    code: /^!!$/,
    forms: [
      text(['swift'], /[\w)\]]!(?=[.,)\s]|$)(?<!\/\/.*|"[^"\n]*)/, 'let id = order!.id', 'let id = order?.id'),
      text(['kotlin'], /[\w)\]]!!/, 'val id = order!!.id', 'val id = order?.id'),
    ],
  },
  {
    name: '`var`',
    words: re`var`,
    code: /^var$/,
    forms: [
      tree(JS, { kind: 'variable_declaration' }, 'var total = 0;', 'let variance = 0;'),
      text(['scala', 'kotlin', 'java', 'csharp'], /^\s*(?:\w+ )?var\s/, 'var total = 0', '// var is avoided'),
    ],
  },
  {
    name: 'wildcard imports',
    words: re`(?:wildcard|star|glob) imports?`,
    code: /^(?:from \S+ )?import (?:\S+\.)?\*$/,
    forms: [
      text(
        ['python', 'java', 'kotlin', 'rust'],
        /^\s*(?:from \S+ import \*|import (?:static )?[\w.]+\.\*|use (?!super::)[\w:]+::\*)/,
        'from shop import *',
        'from shop import Order',
      ),
      text(JS, /^\s*import \* as\b/, "import * as shop from './shop';", "import { order } from './shop';"),
    ],
  },
  {
    name: 'relative imports',
    words: re`relative (?:imports?|import paths?)`,
    forms: [
      text(PY, /^\s*from \.+[\w.]* import\b/, 'from ..shop import Order', 'from shop import Order'),
      text(JS, /\b(?:from|import) ['"]\.\.\//, "import { order } from '../shop';", "import { order } from '@/shop';"),
    ],
  },
  {
    name: 'inline imports',
    words: re`(?:inline|dynamic|local|lazy|function-level) imports?|import(?:s|ing)? (?:\w+ )?(?:inside|within|in) (?:of )?(?:a )?(?:functions?|methods?)(?: bod(?:y|ies))?`,
    code: /^(?:await )?import\(/,
    forms: [
      tree(PY, { any: PYTHON_IMPORT, ...HOLDS_IMPORT, ...IN_FUNCTION }, 'def load():\n    import json', 'import json'),
      tree(JS, 'import($$$)', "await import('./shop');", "import './shop';"),
    ],
  },
  {
    name: 'bare `except`',
    words: re`(?:bare|naked|blanket) excepts?`,
    code: /^except:?$/,
    forms: [
      text(
        PY,
        /^\s*except\s*:/,
        'try:\n    run()\nexcept:\n    stop()',
        'try:\n    run()\nexcept OSError:\n    stop()',
      ),
    ],
  },
  {
    name: 'empty catch blocks',
    words: re`empty (?:catch|§)(?= blocks?| clauses?)`,
    forms: [
      text(
        [],
        /\bcatch\s*(?:\([^()]*\)\s*)?\{\s*\}/,
        'try { run(); } catch (error) {}',
        'try { run(); } catch (error) { report(error); }',
      ),
    ],
  },
  {
    name: 'mutable default arguments',
    words: re`mutable default(?:s| arg(?:ument)?s?| values?| parameters?)`,
    forms: [
      tree(
        PY,
        { any: [{ kind: 'default_parameter' }, { kind: 'typed_default_parameter' }], regex: '=\\s*[\\[{]' },
        'def add(items=[]): ...',
        'def add(items=None): ...',
      ),
    ],
  },
  {
    name: 'print statements',
    words: re`prints?(?= statements?| calls?| debugging| ?$| ?[,;—(]| for\b| in\b)(?: debugging)?`,
    code: /^print$/,
    forms: [
      tree(PY, 'print($$$)', 'print(total)', 'pprint(total)'),
      text(['swift', 'dart', 'kotlin', 'lua'], /^\s*print(?:ln)?\(/, 'print(total)', 'log(total)'),
    ],
  },
  {
    name: 'inline styles',
    words: re`inline (?:styles?|styling|css)`,
    code: /^style=\{/,
    forms: [
      {
        ...text(
          [],
          /\sstyle=(?:\{\{|")/,
          'const box = <p style={{ margin: 0 }} />;',
          'const box = <p className="box" />;',
        ),
        extension: 'tsx',
      },
    ],
  },
  {
    name: 'hard-coded colours',
    words: re`hard-?cod(?:ed?|ing) (?:hex(?: colou?rs?| values| codes)?|colou?rs?)(?: values| codes)?|hex (?:colou?rs?|codes|values)`,
    forms: [
      text(
        [],
        /(?<=['"[]|: ?)#(?:[0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b(?<!--[\w-]+: ?#\w+)/,
        "const tint = '#ff0000';",
        'const tint = theme.danger;',
      ),
    ],
  },
  {
    name: 'skipped tests',
    words: re`skip(?:ped|ping)? (?:failing )?tests(?! (?:before|when))`,
    code: /^\.skip(?:\(\))?$/,
    forms: [
      text(
        [],
        /\b(?:it|test|describe|pytest\.mark)\.skip\b|\bt\.Skip\(|#\[ignore\b|@Disabled\b/,
        "it.skip('adds', run);",
        "it('skips blanks', run);",
      ),
    ],
  },
  {
    name: 'sleeps',
    words: re`(?:(?:fixed|arbitrary|hard-?coded) )?sleep(?:s|ing)?|(?:fixed|arbitrary|hard-?coded) (?:waits|delays)`,
    forms: [
      text(
        [],
        /^(?!\s*(?:#|\/\/|\*)).*?(?<![\w'"]|def |func |fn |function )(?:[sS]leep|waitForTimeout)\(/,
        'sleep(2)',
        'waitUntil(isReady)',
      ),
    ],
  },
  {
    name: 'TODO comments',
    words: re`todos?(?:(?:/| or )fixmes?)?`,
    code: /^(?:\/\/ ?|# ?)?TODO:?$/,
    forms: [text([], /(?:\/\/|#|\/\*)\s*(?:TODO|FIXME)\b/, '// TODO: handle refunds', 'const todos = [];')],
  },
  {
    name: '`unwrap()`',
    words: re`unwraps?`,
    code: /^\.?unwrap(?:\(\))?$/,
    forms: [tree(['rust'], '$VALUE.unwrap()', 'fn run() { load().unwrap(); }', 'fn run() { load().unwrap_or(0); }')],
  },
  {
    name: '`expect()`',
    words: IN_CODE_ONLY,
    code: /^\.?expect(?:\(\W*\))?$/,
    forms: [
      tree(['rust'], '$VALUE.expect($$$)', 'fn run() { load().expect("x"); }', 'fn run() { let expected = load(); }'),
    ],
  },
  {
    name: 'panics',
    words: re`panics?`,
    code: /^panic(?:\(\W*\))?$/,
    forms: [
      tree(['go'], 'panic($$$)', 'func run() { panic(err) }', 'func run() error { return err }'),
      tree(['rust'], 'panic!($$$)', 'fn run() { panic!("x"); }', 'fn run() { report("panic"); }'),
    ],
  },
  {
    name: 'unsafe code',
    words: re`unsafe(?: code| rust|(?= blocks?))`,
    code: /^unsafe(?: \{\W*\})?$/,
    forms: [
      text(
        ['rust'],
        /\bunsafe\s+(?:\{|fn\b|impl\b)(?<!\/\/.*)/,
        'fn run() { unsafe { load() } }',
        '#![forbid(unsafe_code)]',
      ),
    ],
  },
  {
    name: '`goto`',
    words: re`goto`,
    code: /^goto$/,
    forms: [text([], /\bgoto \w+;?$/, 'goto done;', 'page.goto(url);')],
  },
  {
    name: '`global`',
    words: IN_CODE_ONLY,
    code: /^global$/,
    forms: [tree(PY, { kind: 'global_statement' }, 'def run():\n    global total', 'global_total = 0')],
  },
  {
    name: '`SELECT *`',
    words: re`select \*`,
    code: /^select \*$/i,
    forms: [
      text(
        [],
        /\b(?:SELECT|select) \* (?:FROM|from)\b/,
        "query('SELECT * FROM orders');",
        "query('SELECT count(*) FROM orders');",
      ),
    ],
  },
  {
    name: 'tabs',
    words: re`tabs(?! (?:in|for) (?!indent))`,
    forms: [text(['python', ...JS, 'java', 'rust', 'ruby'], /^\t/, 'if total:\n\trun()', 'if total:\n    run()')],
  },
  {
    name: 'emoji',
    words: re`emojis?`,
    forms: [text([], /\p{Emoji_Presentation}/u, "log('Done 🎉');", "log('Done');")],
  },
  {
    name: 'em dashes',
    words: re`em[- ]?dash(?:es)?`,
    forms: [text([], /—/, "log('Done — at last');", "log('Done, at last');")],
  },
];
