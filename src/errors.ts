/** An expected failure. The command line prints it without a stack and exits 2. */
export class ScarsError extends Error {
  override readonly name = 'ScarsError';
  /** How to mend it. */
  readonly advice: string | undefined;

  constructor(message: string, advice?: string) {
    super(message);
    this.advice = advice;
  }
}

/** Something that could not be read or judged. The rest of the work went on without it. */
export interface Problem {
  file: string;
  line?: number;
  message: string;
}

export function messageOf(error: unknown): string {
  if (error instanceof ScarsError && error.advice) return `${error.message} ${error.advice}`;
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const SYSTEM_ADVICE: Record<string, string> = {
  ENOSPC: 'Check the free space, and run it again.',
  EDQUOT: 'Check the free space, and run it again.',
  EROFS: 'Run it where the project can be written to.',
  EACCES: 'Check its permissions.',
  EPERM: 'Check its permissions.',
};

export function adviceOf(error: unknown): string | undefined {
  return error instanceof ScarsError ? error.advice : SYSTEM_ADVICE[codeOf(error) ?? ''];
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}${line ? `:${line}` : ''}: ${message}`;
}

export function distinctProblems(problems: readonly Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()];
}
