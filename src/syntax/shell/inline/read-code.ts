// Reads what a few lines of Python, JavaScript, Ruby, Perl or PHP start and touch, as far as literal arguments and the
// names that hold them say. The hook loads this only for a command that has such code.
import { LIMITS } from '../../../limits.js';
import { UNKNOWN } from '../script.js';
import { type Act, type Arguments, applyCall, joinPath, moduleNamed, textOf, type Value } from './calls.js';
import { type Meaning, meaningsIn } from './functions.js';
import { afterStatement, DEFINES, endsStatement, OPENS_FUNCTION, withoutIdleCode } from './idle.js';
import { type InlineLanguage, type Token, tokensOf } from './tokens.js';

export type { Act, InlineLanguage };

const SAYS_NOTHING = /^(?:await|const|let|var|my|new|async)$/;
const MEMBER = /^(?:\.|\?\.|::|->)$/;
/** A text that doubles itself line by line soon has more parts than any path or command. */
const MOST_PIECES = 64;

export function readInlineCode(code: string, dialect: InlineLanguage, isFile = false): Act[] {
  const reader = new CodeReader(dialect);
  reader.statements(withoutIdleCode(tokensOf(code, dialect), code, dialect, isFile));
  return reader.acts;
}

/** A position in a list of tokens. */
interface Cursor {
  tokens: readonly Token[];
  at: number;
}

const peek = ({ tokens, at }: Cursor, ahead = 0): string | undefined => tokens[at + ahead]?.value;
const namesIn = (tokens: readonly Token[]): string[] =>
  tokens.flatMap((token) =>
    token.kind === 'group' ? namesIn(token.tokens) : token.kind === 'name' ? token.value : [],
  );

function commaSeparated(tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.kind === 'mark' && token.value === ',') parts.push([]);
    else if (token.kind !== 'line') parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

class CodeReader {
  readonly acts: Act[] = [];
  readonly #dialect: InlineLanguage;
  readonly #meaningOf: (name: string) => Meaning | undefined;
  readonly #bound = new Map<string, Value>();
  /** The modules of `from os import *`. */
  readonly #opened: string[] = [];
  readonly #written = new Set<Act>();

  constructor(dialect: InlineLanguage) {
    this.#dialect = dialect;
    this.#meaningOf = meaningsIn(dialect);
  }

  statements(tokens: readonly Token[]): void {
    const cursor = { tokens, at: 0 };
    let latest: Value = {};
    while (cursor.at < tokens.length) {
      const token = tokens[cursor.at] as Token;
      const [word, next] = [token.kind === 'name' ? token.value : '', tokens[cursor.at + 1]];
      if (token.kind === 'line' || token.kind === 'mark' || SAYS_NOTHING.test(word)) cursor.at++;
      else if (DEFINES.test(word)) this.#definition(cursor);
      else if ((word === 'import' || word === 'from') && next?.value !== '(' && endsStatement(tokens[cursor.at - 1]))
        this.#imports(this.#rest(cursor));
      else if (word === 'for' || word === 'lambda') this.#loopHead(cursor);
      else if (word === 'as' && next) {
        this.#bound.set(next.value, latest);
        cursor.at += 2;
      } else if (next?.kind === 'mark' && /^(?:[+*%|&:-]?=|=>)$/.test(next.value)) this.#assignment(cursor);
      else latest = this.#expression(cursor);
    }
  }

  /** Moves to the end of the statement, and returns what it passed. */
  #rest(cursor: Cursor): Token[] {
    const start = cursor.at;
    cursor.at = afterStatement(cursor.tokens, start);
    return cursor.tokens.slice(start, cursor.at);
  }

  #forget(tokens: readonly Token[]): void {
    for (const name of namesIn(tokens)) this.#bound.set(name, {});
  }

  /** Its name and its parameters hide what they were. Its body is read as if it stood here. */
  #definition(cursor: Cursor): void {
    const start = ++cursor.at;
    if (cursor.tokens[start]?.kind === 'name') cursor.at++;
    if (peek(cursor) === '(') cursor.at++;
    this.#forget(cursor.tokens.slice(start, cursor.at));
  }

  #loopHead(cursor: Cursor): void {
    const first = cursor.tokens[++cursor.at];
    if (first?.kind === 'group')
      this.#forget(first.tokens.slice(0, 2).filter(({ value }) => !SAYS_NOTHING.test(value)));
    else for (; /^(?!in$)[\w$]+$|^,$/.test(peek(cursor) ?? ''); cursor.at++) this.#bound.set(peek(cursor) ?? '', {});
  }

  #imports([keyword, ...tokens]: readonly Token[]): void {
    const last = tokens.at(-1);
    const dotted = (parts: readonly Token[]): string => parts.map(({ value }) => value).join('');
    if (last?.kind === 'text') {
      const name = moduleNamed(String(last.text[0]));
      for (const token of tokens) {
        if (token.kind === 'group') this.#members(token.tokens, name);
        else if (token.kind === 'name') this.#bound.set(token.value, { name });
      }
    } else if (keyword?.value === 'from') {
      const at = tokens.findIndex(({ value }) => value === 'import');
      if (last?.value === '*') this.#opened.push(dotted(tokens.slice(0, at)));
      this.#members(last?.kind === 'group' ? last.tokens : tokens.slice(at + 1), dotted(tokens.slice(0, at)));
    } else {
      for (const part of commaSeparated(tokens))
        if (part.at(-2)?.value === 'as') this.#bound.set(dotted(part.slice(-1)), { name: dotted(part.slice(0, -2)) });
    }
  }

  /** `a, b as c` and `a, b: c`. */
  #members(tokens: readonly Token[], module: string | undefined): void {
    for (const part of commaSeparated(tokens))
      this.#bound.set(part.at(-1)?.value ?? '', module ? member(module, part[0]?.value) : {});
  }

  #assignment(cursor: Cursor): void {
    const { tokens } = cursor;
    const [target, operator] = tokens.slice(cursor.at, cursor.at + 2) as [Token, Token];
    // Of `a, b = ...` it is not known which gets what.
    const isSeveral = this.#dialect !== 'javascript' && peek(cursor, -1) === ',';
    for (let back = 1; isSeveral && peek(cursor, -back) === ','; back += 2)
      this.#bound.set(peek(cursor, -back - 1) ?? '', {});
    cursor.at += 2;
    const isFunction = [0, 1, 2].some((ahead) => OPENS_FUNCTION.test(peek(cursor, ahead) ?? ''));
    if (isFunction || operator.value !== '=' || isSeveral) {
      this.#forget([target]);
      return;
    }
    const value = this.#expression(cursor);
    const whole =
      endsStatement(tokens[cursor.at]) || (peek(cursor) === ',' && this.#dialect === 'javascript') ? value : {};
    if (target.kind === 'group') this.#members(target.tokens, whole.name);
    else this.#bound.set(target.value, whole);
  }

  /** Operands that are joined as texts or as paths. */
  #expression(cursor: Cursor): Value {
    const joins = this.#dialect === 'perl' || this.#dialect === 'php' ? '.' : '+';
    let value = this.#operand(cursor);
    for (;;) {
      const next = cursor.tokens[cursor.at];
      const isAdjacent = next?.kind === 'text' && value.text !== undefined;
      if (!isAdjacent && !(next?.kind === 'mark' && (next.value === joins || (next.value === '/' && value.isPath))))
        return value;
      if (!isAdjacent) cursor.at++;
      const right = this.#operand(cursor);
      if (value.list) value = { list: [...value.list, ...(right.list ?? [{}])].slice(0, MOST_PIECES) };
      else value = next.value === '/' ? joinPath([value, right]) : { text: [...textOf(value), ...textOf(right)] };
      if ((value.text?.length ?? 0) > MOST_PIECES) value = {};
    }
  }

  /** A name, a text or a bracket, with the members and calls that follow it. */
  #operand(cursor: Cursor): Value {
    while (SAYS_NOTHING.test(peek(cursor) ?? '')) cursor.at++;
    const token = cursor.tokens[cursor.at];
    if (!token || token.kind === 'mark' || token.kind === 'line') return {};
    cursor.at++;
    let value = this.#primary(token);
    let receiver: Value | undefined;
    for (let next = cursor.tokens[cursor.at]; next; next = cursor.tokens[cursor.at]) {
      const isMember =
        next.kind === 'mark' && MEMBER.test(next.value) && !(next.value === '.' && /^p(?:erl|hp)$/.test(this.#dialect));
      if (isMember) {
        const owner =
          value.name ?? (value.file ? 'File' : value.isPath ? 'Path' : value.list ? 'List' : value.text && 'Text');
        receiver = value.name ? undefined : value;
        value = owner ? member(owner, peek(cursor, 1)) : {};
        cursor.at += 2;
        continue;
      }
      const given = this.#argumentTokens(cursor, value);
      if (!given) break;
      value = this.#call(next.value === '[' ? {} : value, receiver, this.#arguments(given));
      receiver = undefined;
    }
    return value;
  }

  /** In brackets, as a tagged template, or bare as Ruby and Perl allow. */
  #argumentTokens(cursor: Cursor, callee: Value): readonly Token[] | undefined {
    const next = cursor.tokens[cursor.at];
    if (next?.kind === 'group' && next.value !== '{') {
      cursor.at++;
      return next.tokens;
    }
    if (!callee.name || !this.#meaningOf(callee.name)) return undefined;
    if (this.#dialect === 'javascript' && next?.value === '`') return [cursor.tokens[cursor.at++] as Token];
    if ((this.#dialect !== 'ruby' && this.#dialect !== 'perl') || (next?.kind !== 'text' && next?.kind !== 'name'))
      return undefined;
    const start = cursor.at;
    while (
      !endsStatement(cursor.tokens[cursor.at]) &&
      !/^(?:or|and|if|unless|do|\|)$/.test(peek(cursor) ?? '') &&
      cursor.at - start < LIMITS.commandNesting
    )
      cursor.at++;
    return cursor.tokens.slice(start, cursor.at);
  }

  #primary(token: Token): Value {
    if (token.kind === 'text') {
      const value = { text: token.text };
      return token.value === '`' && this.#meaningOf('`')
        ? this.#call({ name: '`' }, value, { plain: [], named: new Map() })
        : value;
    }
    if (token.kind !== 'group') {
      const opened = this.#opened
        .slice(0, MOST_PIECES)
        .map((module) => `${module}.${token.value}`)
        .find(this.#meaningOf);
      return this.#bound.get(token.value) ?? { name: opened ?? token.value };
    }
    if (token.value === '{') {
      this.statements(token.tokens);
      return { hasFolder: token.tokens.some(({ value }) => value === 'cwd') };
    }
    const { plain } = this.#arguments(token.tokens);
    return token.value === '(' && plain.length === 1 ? (plain[0] ?? {}) : { list: plain };
  }

  #arguments(tokens: readonly Token[], found: Arguments = { plain: [], named: new Map() }): Arguments {
    for (const part of commaSeparated(tokens)) {
      const [first, second] = part;
      const isOptions = first?.kind === 'group' && first.value === '{' && !second;
      // Options that are kept under a name are not followed, spread out or not.
      if (this.#bound.get(part.at(-1)?.value ?? '')?.hasFolder) found.named.set('cwd', {});
      const isNamed = first?.kind === 'name' && second?.kind === 'mark' && /^[=:]$/.test(second.value);
      if (isOptions) {
        const { plain, named } = this.#arguments(first.tokens, { plain: [], named: found.named });
        // `{ cwd }` has a value that is not followed.
        if (plain.length > 0 && namesIn(first.tokens).includes('cwd') && !named.has('cwd')) named.set('cwd', {});
      } else if (isNamed) found.named.set(first.value, this.#whole(part.slice(2)));
      else found.plain.push(this.#whole(part));
    }
    // Whatever is handed an open file may write to it.
    for (const { file } of [...found.plain, ...found.named.values()]) if (file) this.#write(file, {});
    return found;
  }

  /** The value of tokens that are one expression. Any others are only searched for calls. */
  #whole(tokens: readonly Token[]): Value {
    const cursor = { tokens, at: 0 };
    const isFunction = tokens.slice(0, 3).some(({ value }) => OPENS_FUNCTION.test(value));
    const value = isFunction ? {} : this.#expression(cursor);
    if (cursor.at >= tokens.length) return value;
    this.statements(tokens.slice(cursor.at));
    return {};
  }

  #call({ name = '' }: Value, receiver: Value | undefined, given: Arguments): Value {
    if (receiver?.file && name !== 'File.close')
      this.#write(receiver.file, name === 'File.write' ? given.plain[0] : {});
    const { list } = receiver ?? {};
    if (list && list.length < MOST_PIECES && /^List\.(?:append|push|extend)$/.test(name))
      list.push(...given.plain.slice(0, MOST_PIECES).flatMap((value) => value.list?.slice(0, MOST_PIECES) ?? value));
    const meaning = receiver?.file ? undefined : this.#meaningOf(name);
    const plain = receiver ? [receiver, ...given.plain] : given.plain;
    return meaning ? applyCall(meaning, { ...given, plain }, this.#dialect, this.acts) : {};
  }

  /** Only the text of a file that is written once is known. */
  #write(file: NonNullable<Value['file']>, value: Value | undefined): void {
    file.text = this.#written.has(file) ? UNKNOWN : textOf(value);
    this.#written.add(file);
  }
}

function member(owner: string, name: string | undefined): Value {
  // Longer names are no function's that is known, and a chain must not grow without end.
  if (owner.length > MOST_PIECES) return {};
  return { name: name === 'promises' || name === 'default' ? owner : `${owner}.${name}` };
}
