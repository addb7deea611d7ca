import type { ArithmeticExpression, HereDoc, ParsedScript, Word as WordNode, WordPart } from 'unbash';
import { LIMITS } from '../../limits.js';
import { knownWord, type Piece, plainText, type Text, unknownWord, type Word } from './script.js';
import { CHARS_PER_STEP, inSubshell, type ShellPlace } from './state.js';
import { spend, walkScript } from './walk.js';

/** Braces multiply. Past this many words, the result is unknown. */
const MOST_BRACE_WORDS = 64;
/** The parts of a word that are plain or in quotes. */
const INERT_PARTS = ['Literal', 'SingleQuoted', 'AnsiCQuoted', 'DoubleQuoted', 'LocaleString'];

/** The arguments that one written word becomes, after braces and the splitting of unquoted expansions. */
export function expandFields(node: WordNode, place: ShellPlace): Word[] {
  spend(place, 0.5);
  const isExpanded = node.text.startsWith('~') || node.parts?.some(({ type }) => !INERT_PARTS.includes(type));
  const fields = node.parts ? fieldsOf(node, node.parts, place) : [knownWord(node.value)];
  const unquoted = isExpanded ? node.text : undefined;
  return fields.map((field) => (field.unquoted === unquoted ? field : { ...field, unquoted }));
}

function fieldsOf(node: WordNode, parts: readonly WordPart[], place: ShellPlace): Word[] {
  if (/^"?\$(?:@|\{@\})"?$/.test(node.text) && place.shell.parameters) return [...place.shell.parameters];
  const whole = place.shell.variables[/^"?\$\{?(\w+)\}?"?$/.exec(node.text)?.[1] ?? ''];
  if (whole?.glob) return [whole];
  const words = parts.map((part) => expandPart(part, place));
  const [only] = words;
  if (only && words.length === 1 && only.known && /^[$`](?!['"])/.test(node.text)) {
    const fields = only.value.split(/\s+/).filter(Boolean);
    return fields.map((field) => ({ ...knownWord(field), glob: /[*?]/.test(field) }));
  }
  let fields: Word[][] = [[]];
  for (const [index, word] of words.entries()) {
    spend(place, fields.length / 2);
    const choices = isBraces(parts[index]) ? braceChoices(word.value) : undefined;
    if (choices && fields.length * choices.length <= MOST_BRACE_WORDS) {
      fields = fields.flatMap((field) => choices.map((choice) => [...field, choice]));
    } else for (const field of fields) field.push(isBraces(parts[index]) ? unknownWord(word.value) : word);
  }
  return fields.map(joinWords);
}

/** A word where nothing is split: an assignment, a redirect's target, a here-string. */
export function expandWord(node: WordNode, place: ShellPlace): Word {
  return node.parts ? expandParts(node.parts, place) : knownWord(node.value);
}

export function expandHereDoc({ body, delimiter, operator }: HereDoc, place: ShellPlace): Text {
  const bare = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1');
  const text = body.parts && !delimiter?.quoted ? expandParts(body.parts, place).text : [bare];
  if (operator === '<<') return text;
  return text.map((piece, index) =>
    typeof piece === 'string' ? piece.replace(index === 0 ? /(^|\n)\t+/g : /(\n)\t+/g, '$1') : piece,
  );
}

/** Arithmetic is not worked out, but the substitutions in it run. */
export function expandArithmetic(root: ArithmeticExpression | undefined, place: ShellPlace): void {
  const pending = root ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'ArithmeticCommandExpansion') substitute(node.script, node.text, place);
    else if (node.type === 'ArithmeticWord') expandParts(node.parts ?? [], place);
    else if (node.type === 'ArithmeticBinary') pending.push(node.right, node.left);
    else if (node.type === 'ArithmeticUnary') pending.push(node.operand);
    else if (node.type === 'ArithmeticGroup') pending.push(node.expression);
    else pending.push(node.alternate, node.consequent, node.test);
  }
}

export function joinWords(words: readonly Word[]): Word {
  if (words.length === 1 && words[0]) return words[0];
  if (words.reduce((size, word) => size + word.value.length + word.text.length, 0) > LIMITS.commandChars) {
    return unknownWord('$…');
  }
  const text: Piece[] = [];
  for (const piece of words.flatMap((word) => word.text)) {
    const last = text.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') text[text.length - 1] = last + piece;
    else text.push(piece);
  }
  const value = words.map((word) => word.value).join('');
  return { value, text, known: words.every((word) => word.known), glob: words.some((word) => word.glob) };
}

function expandParts(parts: readonly WordPart[], place: ShellPlace): Word {
  return joinWords(parts.map((part) => expandPart(part, place)));
}

function expandPart(part: WordPart, place: ShellPlace): Word {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return knownWord(part.value);
    case 'Glob':
      return { ...knownWord(part.value), glob: true };
    case 'DoubleQuoted':
    case 'LocaleString':
      return expandParts(part.parts, place);
    case 'SimpleExpansion':
      return variable(part.text.slice(1), part.text, place);
    case 'ParameterExpansion': {
      const { operation } = part;
      if (operation && 'operand' in operation && operation.operand) expandWord(operation.operand, deeper(place));
      if (operation?.type === 'Replace') expandWord(operation.replacement, deeper(place));
      if (
        operation?.type === 'Default' &&
        operation.operator === ':-' &&
        !part.prefix &&
        !/[$`]/.test(operation.operand.text)
      ) {
        const word = variable(part.parameter, part.text, place);
        return word.known && word.value === '' ? knownWord(operation.operand.value) : word;
      }
      if (part.parameter === 'BASH_SOURCE' && !operation && !part.prefix) return variable('0', part.text, place);
      const isPlain = !operation && !part.prefix && !part.index;
      return isPlain ? variable(part.parameter, part.text, place) : unknownWord(part.text);
    }
    case 'CommandExpansion':
      return substitute(part.script, part.text, place);
    case 'ProcessSubstitution':
      return { ...substitute(part.script, part.text, place), value: part.text, known: false };
    case 'ArithmeticExpansion':
      expandArithmetic(part.expression, deeper(place));
      return unknownWord(part.text);
    case 'BraceExpansion':
      expandParts(part.parts ?? [], deeper(place));
      return knownWord(part.text);
    case 'ExtendedGlob':
      return unknownWord(part.text);
  }
}

function deeper(place: ShellPlace): ShellPlace {
  const inner = { ...place, depth: place.depth + 1 };
  spend(inner, 1);
  return inner;
}

function variable(name: string, written: string, place: ShellPlace): Word {
  const { variables, parameters, cwd } = place.shell;
  if (name === 'PWD' && cwd !== undefined) return knownWord(cwd);
  const word = /^[1-9]$/.test(name) ? parameters?.[Number(name) - 1] : variables[name];
  if (!word && place.file && /^[1-9#]$/.test(name) && parameters?.every(({ known, glob }) => known && !glob))
    return knownWord(name === '#' ? String(parameters.length) : '');
  if (!word) return unknownWord(written);
  spend(place, word.text.length + word.value.length / CHARS_PER_STEP);
  // A loop's variable stands for each match of its glob in turn, which only holds while nothing is joined to it.
  return word.glob ? unknownWord(written) : word;
}

function substitute(script: ParsedScript | undefined, written: string, place: ShellPlace): Word {
  if (!script) return unknownWord(written);
  const { output } = walkScript(script, { ...inSubshell(place), input: undefined, captured: true });
  const plain = plainText(output);
  if (plain === undefined) return { value: written, text: [{ kind: 'trimmed', text: output }], known: false };
  return knownWord(trimLineFeeds(plain));
}

export function trimLineFeeds(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}

function isBraces(part: WordPart | undefined): boolean {
  return part?.type === 'BraceExpansion';
}

function braceChoices(braces: string): Word[] | undefined {
  const body = braces.slice(1, -1);
  if (!body.includes(',') || /[{}$`'"\\]/.test(body)) return undefined;
  return body.split(',').map((choice) => ({ ...knownWord(choice), glob: /[*?]/.test(choice) }));
}
