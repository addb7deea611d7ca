// What a command line cannot say of itself. The parser does no I/O: it notes its questions, and is run again with the answers.

/** A file that the agent wrote in this conversation, as it is now. */
export interface OwnFile {
  text: string;
  /** Of a file that was there before: where each of the agent's lines starts and ends. */
  spans?: [number, number][];
}

/** Paths and folders are absolute. A missing method, like an `undefined` answer, means unknown. */
export interface Outside {
  ownFile?(path: string): OwnFile | undefined;
  /** The section and the name of `key` are in lower case. */
  gitSetting?(key: string, folder: string): string | undefined;
  /** Whether git takes `name` for a path: it is there, and no revision is called so. */
  isPath?(name: string, folder: string): boolean | undefined;
}

/** By question, which is the JSON of a method's name and arguments. */
export type Answers = Readonly<Record<string, unknown>>;

export interface Inquiry {
  answers: Answers | undefined;
  /** Those that found no answer. */
  questions: Set<string>;
}

export function ask<Name extends keyof Outside>(
  { answers, questions }: Inquiry,
  ...call: [Name, ...Parameters<Required<Outside>[Name]>]
): ReturnType<Required<Outside>[Name]> {
  const question = JSON.stringify(call);
  if (answers?.[question] === undefined) questions.add(question);
  return answers?.[question] as ReturnType<Required<Outside>[Name]>;
}

export function answerTo(question: string, outside: Outside): unknown {
  const [name, ...args] = JSON.parse(question) as [keyof Outside, string, string];
  return outside[name]?.(...args);
}
