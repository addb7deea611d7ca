import { pathOf } from './locate.js';
import { isRehearsal } from './match.js';
import { callOf, hasOption, optionValues } from './options.js';
import { type Invocation, type Text, UNKNOWN, type Word } from './script.js';

export type Message = Text;

/** The text of the commit or pull request that a command makes; undefined when it makes none. */
export function messageOf(invocation: Invocation): Message | undefined {
  if (!/^(?:git|gh|glab)$/.test(invocation.program) || isRehearsal(invocation)) return undefined;
  const call = callOf(invocation);
  const texts = (...names: string[]): Text[] => optionValues(call, ...names).map(({ text }) => text);
  const files = optionValues(call, 'F').map((word) => fileText(word, invocation));
  const [first, second] = call.operands.map(({ value }) => value);
  if (call.program === 'git') {
    const given = [...texts('message'), ...files];
    if (first !== 'commit' && (first !== 'merge' || given.length === 0)) return undefined;
    // git writes a subject of its own for these, and a merge is exempt from most conventions.
    const isPartial = given.length === 0 || first === 'merge' || hasOption(call, 'fixup', 'squash', 'edit');
    const trailers = texts('trailer').map((text) =>
      text.map((piece, at) => (at === 0 && typeof piece === 'string' ? piece.replace(/^([\w-]+)=/, '$1: ') : piece)),
    );
    return paragraphs([...given, ...trailers, ...(isPartial ? [UNKNOWN] : [])]);
  }
  if (!/^[pm]r (?:create|new|edit|update|merge)$/.test(`${first} ${second}`)) return undefined;
  const title = texts('title', 'subject');
  const body = [...texts('body', 'description'), ...files];
  if (title.length + body.length === 0 && !/create|new/.test(second ?? '')) return undefined;
  return paragraphs([title.at(-1) ?? UNKNOWN, body.at(-1) ?? UNKNOWN]);
}

function fileText(word: Word, { input, cwd }: Invocation): Text {
  if (word.value === '-' || word.value === '/dev/stdin') return input ?? UNKNOWN;
  if (word.value.startsWith('<(')) return word.text;
  const path = pathOf(word, cwd);
  return path === undefined ? UNKNOWN : [{ kind: 'file', path }];
}

function paragraphs(texts: readonly Text[]): Text {
  return texts.flatMap((text, index) => (index === 0 ? text : ['\n\n', ...text]));
}
