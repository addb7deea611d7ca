// The names that a file gives a literal. It reads the text once, where a rule would search the file for each name.
import { anyRegex } from './regex/word-list.js';

const LITERAL = String.raw`(?:"[^"\n]*"|'[^'\n]*'|\`(?:[^\`$]|\$(?!\{))*\`|-?\d[\d_.]*)`;
/** A literal, or a choice between two, and then the end of the declaration. */
const FIXED = new RegExp(
  String.raw`\s*(?:[^?;\n]{1,120}\?\s*${LITERAL}\s*:\s*)?${LITERAL}(?: as const)?(?=[ \t]*(?:[;,)}]|//|$)(?!\s*[+.]))`,
  'my',
);
const CONSTANT = /\bconst\s+(?=[\w$])/g;
const NAME_AND_TYPE = /\s*([\w$]+)(?::? ?[a-z]+)? *=/y;
/** Go's `const ( … )`, whose members stand one on a line. */
const GROUP = /^[ \t]*const \(\n([\s\S]{0,100000}?)^[ \t]*\)/gm;
/** Other ways to bind a name: a variable, a destructuring, Go's `:=`, and a list of parameters. */
const BINDINGS = anyRegex(
  [
    /\b(?:let|var)\s+[\w$]+/,
    /\b(?:const|let|var)\s*[{[][^=]{0,400}=/,
    /^[\w \t,]{1,200}:=/,
    /(?<!\b(?:if|while|switch) ?)\([^()]{1,400}\)(?=[^(){};\n]{0,80}(?:=>|\{$))/,
    /\b[\w$]+ =>/,
  ],
  'gm',
);

/** For JavaScript, TypeScript and Go. Scopes are not read, so a name counts only if the file binds it in no other way. */
export function constantNames(text: string): string[] {
  const fixed = new Set<string>();
  const varying = new Set<string>();
  /** Reads `a = 1, b = 2` from an offset. */
  const readDeclarations = (source: string, from: number): void => {
    NAME_AND_TYPE.lastIndex = from;
    const name = NAME_AND_TYPE.exec(source)?.[1];
    if (name === undefined) {
      varying.add(/^[\w$]*/.exec(source.slice(from, from + 100))?.[0] ?? '');
      return;
    }
    FIXED.lastIndex = NAME_AND_TYPE.lastIndex;
    const isFixed = FIXED.test(source);
    (isFixed ? fixed : varying).add(name);
    if (isFixed && source[FIXED.lastIndex] === ',') starts.push([source, FIXED.lastIndex + 1]);
  };
  const starts: [string, number][] = [...text.matchAll(CONSTANT)].map(({ 0: word, index }) => [
    text,
    index + word.length,
  ]);
  for (const [, members = ''] of text.matchAll(GROUP)) for (const line of members.split('\n')) starts.push([line, 0]);
  for (const [source, from] of starts) readDeclarations(source, from);
  if (fixed.size === 0) return [];
  for (const [binding] of text.matchAll(BINDINGS)) for (const name of binding.match(/[\w$]+/g) ?? []) varying.add(name);
  return [...fixed].filter((name) => !varying.has(name));
}
