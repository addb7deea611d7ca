interface Split {
  /** The YAML between the fences, with its last line feed. Undefined when there is no front matter. */
  yaml: string | undefined;
  /** Where `yaml` begins in the text. */
  offset: number;
  body: string;
  /** The opening fence has no closing one. */
  unclosed: boolean;
}

/** `text` has LF line endings. */
export function splitFrontMatter(text: string): Split {
  const [opening] = /^\s*---[ \t]*\n/.exec(text) ?? [];
  if (opening === undefined) return { yaml: undefined, offset: 0, body: text, unclosed: false };
  const rest = text.slice(opening.length);
  const closing = /^(?:---|\.\.\.)[ \t]*(?:\n|$)/m.exec(rest);
  if (!closing) return { yaml: rest, offset: opening.length, body: '', unclosed: true };
  return {
    yaml: rest.slice(0, closing.index),
    offset: opening.length,
    body: rest.slice(closing.index + closing[0].length),
    unclosed: false,
  };
}
