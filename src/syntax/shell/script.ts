/** One program that a command line would really run, seen through wrappers, lists and `sh -c`. */
export interface Invocation {
  /** Without its folder or `.exe`. */
  program: string;
  args: string[];
  /** The absolute folder that it acts in, after `cd` and `git -C`; undefined when that cannot be known. */
  cwd: string | undefined;
  /** As written, for messages. */
  text: string;
}

export interface Script {
  invocations: Invocation[];
}
