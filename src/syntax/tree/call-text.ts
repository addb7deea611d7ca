// Most calls of a function that a pattern names have other arguments than the pattern's. Reading them in the text costs
// a hundredth of a parse. Whatever is not plain to read is left to the parser.

/** What the text of a call shows when it matches one in a pattern. */
export interface CallShape {
  /** The word before its parenthesis. */
  name: string;
  /** How many arguments it has. */
  least: number;
  most?: number;
  /** Words and operators that they hold, outside strings. */
  marks: string[];
}

/** Nested calls would otherwise be read again and again. */
const LONGEST_ARGUMENTS = 1000;
/** A comment, a line's continuation, `?.` or type arguments may stand between a name and its arguments. */
const AFTER_NAME = /[\s\u200b\u2060]*[(/#\\?<]/y;
/** One line, with nothing in braces that could hide its end. Three quotes and Go's raw backslashes are not plain. */
const PLAIN_STRING = /(["'])(?!\1\1)(?:(?!\1)[^\\{\n]|\\[^{\n]|\{[^{}"'`\\\n]*\})*\1|`(?:[^`\\{]|\{[^{}"'`\\/]*\})*`/y;
/** With these, a comma or a bracket may be part of a comment, a regex, a type, a tag or a single argument. */
const NOT_PLAIN = /[/#\\<]|\b(?:for|lambda|implements)\b/;
/** An argument of punctuation alone, as in `run(a, ...)`, which a parser passes over. */
const HALF_WRITTEN = /(?:^|,)[^\w"'`([{,]*,|(?:^|,)\s*[^\w\s"'`([{,][^\w"'`([{,]*$/;

/** False only when no call in `text` has that shape. */
export function mayHoldCall(shape: CallShape, text: string): boolean {
  const { name } = shape;
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + 1)) {
    AFTER_NAME.lastIndex = at + name.length;
    if (/\w/.test(text.charAt(at - 1)) || !AFTER_NAME.test(text)) continue;
    const start = AFTER_NAME.lastIndex;
    if (text[start - 1] !== '(' || mayFit(shape, text.slice(start, start + LONGEST_ARGUMENTS))) return true;
  }
  return false;
}

/** `text` begins after the opening parenthesis. */
function mayFit({ least, most = Infinity, marks }: CallShape, text: string): boolean {
  let [code, from, depth, commas] = ['', 0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"' || char === "'" || char === '`') {
      PLAIN_STRING.lastIndex = at;
      if (!PLAIN_STRING.test(text)) return true;
      code += text.slice(from, at + 1);
      from = PLAIN_STRING.lastIndex;
      at = from - 1;
    } else if (char === '(' || char === '[' || char === '{') depth++;
    else if (char === ',' && depth === 0) commas++;
    else if (char === ';' && depth === 0) return true;
    else if ((char === ')' || char === ']' || char === '}') && depth-- === 0) {
      code = (code + text.slice(from, at)).trim();
      if (char !== ')' || NOT_PLAIN.test(code) || HALF_WRITTEN.test(code)) return true;
      const count = code === '' || code.endsWith(',') ? commas : commas + 1;
      return count >= least && count <= most && marks.every((mark) => code.includes(mark));
    }
  }
  return true;
}
